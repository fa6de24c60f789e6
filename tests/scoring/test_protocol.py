import json

import pytest

from scorekeeper.scoring.protocol import answer_line
from tests.scoring.tables import cases

HEARTS = {"hearts": [4, 3, 5, 1], "queen": 1}


def line(*deals, **question):
    return json.dumps({"game": "hearts", "players": 4, "deals": deals, **question}).encode()


def test_a_game_is_answered_in_json():
    answer = json.loads(json.dumps(answer_line(line(HEARTS, rules={"moon": "subtract"}))))
    assert {"seats": [1], "points": 13, "text": "Queen of spades"} in answer["deals"][0].pop("steps")
    assert answer == {
        "deals": [{"scores": [4, 16, 5, 1], "warnings": []}],
        "totals": [4, 16, 5, 1],
        "finished": False,
        "places": [2, 4, 3, 1],
    }


def test_plain_numbers_come_back_as_given_with_their_warnings():
    answer = answer_line(line({"scores": [6, 1, 5, 13]}, {"scores": [0.1, 4.0, 0, 87]}))
    assert (json.dumps(answer["totals"]), answer["finished"]) == ("[6.1, 5, 5, 100]", True)
    assert answer["deals"][0]["warnings"] == ["The row adds up to 25, not 26."]


@cases(
    "question",
    {
        "a byte order mark": b"\xef\xbb\xbf" + line(HEARTS),
        "a Windows line ending": line(HEARTS) + b"\r\n",
        "null for left out": line(HEARTS | {"jack": None}, rules=None),
        "null for an option's default": line(HEARTS, rules={"target": None}),
        "a count written as 4.0": line(HEARTS | {"hearts": [4.0, 3, 5, 1]}),
    },
)
def test_harmless_differences_are_accepted(question):
    assert json.dumps(answer_line(question)["totals"]) == "[4, 16, 5, 1]"


@cases(
    ("question", "cause"),
    {
        "an empty line": (b"\n", "not JSON"),
        "a line cut short": (line(HEARTS)[:-3], "not JSON"),
        "Latin-1": ('{"game": "Zwölf"}'.encode("latin-1"), "not UTF-8 text"),
        "deep nesting": (b"[" * 100_000, "nested too deeply"),
        "5000 digits": (b'{"players": ' + b"9" * 5000 + b"}", "a number with too many digits"),
        "a list": (b"[]", "must be a JSON object"),
        "no game": (b"{}", '"game" is missing'),
        "an unknown game": (line(game="snap"), '"snap" is not a known game'),
        "a list for a game": (line(game=["hearts"]), "is not a known game"),
        "a lone surrogate": (line(game="\ud800"), "is not a known game"),
        "an unknown key": (line(seats=4), '"seats" is unknown here'),
        "no players": (line(players=None), '"players" must be'),
        "true players": (line(players=True), '"players" must be'),
        "deals in an object": (line(deals={}), '"deals" must be a list'),
        "rules in a list": (line(rules=[]), '"rules" must be a JSON object'),
        "an unknown option": (line(HEARTS, rules={"sun": 1}), '"sun" is unknown here'),
        "1 for true": (line(rules={"ace_of_hearts": 1}), '1 is not one of false, true. See "ace_of_hearts".'),
    },
)
def test_a_faulty_line_is_refused_without_a_deal_number(question, cause):
    answer = answer_line(question)
    assert cause in answer.pop("error")
    assert answer == {"deal": None}


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        (b"null", "A deal must be a JSON object"),
        (b'{"hearts": [4, 3, 4, 1], "queen": 1}', "12 hearts"),
        (b'{"hearts": [4, 3, 5, 1], "queen": true}', 'true is not a seat; they run 0 to 3. See "queen".'),
        (b'{"hearts": [4, 3, 5, true], "queen": 1}', "true is not a number"),
        (b'{"hearts": [4, 3, 5.5, 0.5], "queen": 1}', "5.5 is not a whole number"),
        (b'{"hearts": 13, "queen": 1}', "13 is not a list"),
        (b'{"scores": [NaN, 0, 0, 0]}', "NaN is not a number"),
        (b'{"scores": [1e400, 0, 0, 0]}', "Infinity is not a number"),
        (b'{"scores": [1e300, 0, 0, 0]}', "too high"),
    ],
)
def test_a_faulty_deal_is_refused_with_its_number(deal, cause):
    answer = answer_line(line(HEARTS, "faulty", HEARTS).replace(b'"faulty"', deal))
    assert cause in answer.pop("error")
    assert answer == {"deal": 2}
