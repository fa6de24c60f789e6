from tests.scoring.inventors import random_deals
from tests.scoring.tables import cases, explanation, play, refusal, remarks, scores, warnings

TRICKS = {"contract": "no_tricks", "tricks": [1, 5, 3, 4]}
DOUBLED = TRICKS | {"doubles": [[1, 0], [2, 3]], "redoubles": [[0, 1]]}
KING = {"contract": "no_king", "king": 2}
QUEENS = {"contract": "no_queens", "queens": [1, 0, 3, 0]}
HEARTS = {"contract": "no_hearts", "hearts": [2, 5, 0, 6], "ace": 1}
LAST_TWO = {"contract": "no_last_two", "second_last_trick": 3, "last_trick": 0}
TRUMP = {"contract": "trump", "tricks": [6, 2, 4, 1]}
DOMINOES = {"contract": "dominoes", "order": [2, 0, 3, 1]}
SHARE = {"undoubled": "share"}


@cases(
    ("deal", "rules", "expected"),
    {
        "queens": (QUEENS, {}, [-6, 0, -18, 0]),
        "the ace is 6, not 8": (HEARTS, {}, [-4, -14, 0, -12]),
        "the last two": (LAST_TWO, {}, [-20, 0, 0, -10]),
        "dominoes": (DOMINOES, {}, [20, -5, 45, 5]),
        "a double and a redouble": (DOUBLED, {}, [14, -26, -4, -10]),
        "every pair uses the first scores": (
            TRUMP | {"doubles": [[1, 0], [2, 0], [3, 0]]},
            {},
            [85, -10, 10, -20],
        ),
        "tricks shared out": ({"contract": "no_tricks"}, SHARE, [1, -9, -9, -9]),
        "the king shared out": ({"contract": "no_king", "dealer": 2}, SHARE, [-7, -7, 1, -7]),
        "queens shared out": ({"contract": "no_queens"}, SHARE, [0, -8, -8, -8]),
        "a positive contract is always played": (TRUMP, SHARE, [30, 10, 20, 5]),
    },
)
def test_scores(deal, rules, expected):
    assert scores(play("barbu", deal, **rules)) == expected


@cases(
    ("deal", "rules", "cause"),
    {
        "the ace without hearts": (HEARTS | {"ace": 2}, {}, "Cleo cannot have “♥ Ace of hearts”"),
        "a short order": (DOMINOES | {"order": [2, 0, 3]}, {}, "needs 4 players, not 3"),
        "an unused fact": (KING | {"tricks": [4, 3, 3, 3]}, {}, "Tricks: It does not go with"),
        "doubling oneself": (KING | {"doubles": [[1, 1]]}, {}, "Ben cannot double themselves"),
        "the declarer doubles": (KING | {"doubles": [[0, 1]]}, {}, "may only redouble"),
        "two others in trump": (TRUMP | {"doubles": [[1, 2]]}, {}, "only the declarer can be doubled"),
        "a pair both ways": (KING | {"doubles": [[1, 2], [2, 1]]}, {}, "cannot double each other"),
        "a pair twice": (DOUBLED | {"redoubles": [[0, 1], [0, 1]]}, {}, "listed twice"),
        "a stray redouble": (KING | {"redoubles": [[0, 2]]}, {}, "Cleo did not double Ada"),
        "facts for a shared deal": (KING, SHARE, "shared out and not played"),
        "a doubled deal is played": (
            {"contract": "no_king", "doubles": [[1, 0]]},
            SHARE,
            "Still to enter: ♥ King",
        ),
    },
)
def test_refusals(deal, rules, cause):
    assert cause in refusal("barbu", deal, **rules)


def test_the_explanation_gives_each_transfer():
    assert "Redouble with Ben: −2 against −10, twice" in explanation(play("barbu", DOUBLED))


def test_a_missed_double_is_a_warning_once_it_cannot_be_made_up():
    five = [DOUBLED, KING | {"doubles": [[1, 0], [2, 0]]}, QUEENS, HEARTS, LAST_TWO]
    table = play("barbu", *five, rotation="seven_deals")
    assert not any(deal.warnings for deal in table.earlier)
    assert "Doubles owed to Ada: Cleo 1, Dev 2" in remarks(table)
    assert "Must double now: Dev" in remarks(table)
    assert warnings(play("barbu", *five, TRUMP, rotation="seven_deals")) == "Dev had to double Ada."


def test_plain_numbers_count_as_everybodys_double():
    table = play("barbu", [-5, -5, -5, -5], [-5, -5, -5, -6], rotation="seven_deals")
    assert [bool(deal.warnings) for deal in table.earlier] == [False, True]
    assert remarks(table) == ["Deal 3 of 28", "Ada chooses"]


def test_a_game_lasts_28_deals_and_adds_up_to_zero():
    ends = [after for _before, _facts, after in random_deals("barbu") if after.is_over]
    assert {(len(table.earlier), sum(table.totals)) for table in ends} == {(28, 0)}
