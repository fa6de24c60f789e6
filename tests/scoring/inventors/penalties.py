from tests.scoring.inventors import share_out


def _shares(dice, total, table):
    return share_out(dice, total, table.seats, table.players)


def black_lady(dice, table):
    return {"hearts": _shares(dice, 13, table), "queen": dice.choice(table.seats)}


def cancellation(dice, table):
    return {"hearts": _shares(dice, 26, table), "queens": _shares(dice, 2, table)}


def black_maria(dice, table):
    takers = table.seats if dice.random() < 0.85 else [dice.choice(table.seats)]
    hearts = dice.choice((12, 13)) if table.players == 6 else 13
    spades = {card: dice.choice(takers) for card in ("queen", "king", "ace")}
    return {"hearts": share_out(dice, hearts, takers, table.players), **spades}


def agony_aunt(dice, table):
    tricks = _shares(dice, 13, table)
    squares = ("queen", "heart_queen", "diamond_queen", "club_queen", "joker", "last_trick", "dump_trick")
    facts = {square: dice.choices(table.seats, tricks)[0] for square in squares}
    if len(leaders := [seat for seat in table.seats if tricks[seat] == max(tricks)]) > 1:
        facts["most_tricks"] = dice.choice(leaders)
    return {"dump_suit": dice.choice(("clubs", "diamonds", "hearts", "spades")), "tricks": tricks, **facts}


INVENTORS = {
    "black-lady": black_lady,
    "cancellation-black-lady": cancellation,
    "black-maria": black_maria,
    "agony-aunt": agony_aunt,
}
SETUPS = {
    "black-lady": [(5, {"carry_over": False}), (4, {"clear_bonus": 0})],
    "black-maria": [(3, {"moon": "add"}), (6, {"moon": "subtract"})],
    "agony-aunt": [(4, {"recovery": False}), (4, {"counters": 40, "line_penalty": 2})],
}
