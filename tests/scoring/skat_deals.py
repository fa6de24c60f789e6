"""Skat deals in few words. Seat 1 declares, so that they also fit a table of four."""

SEEGER, BIERLACHS = {"list": "seeger-fabian"}, {"list": "bierlachs"}
FOUR = {"players": 4}
PASSED = {"contract": "passed"}
SCHNEIDER = {"hand": True, "announced": "schneider"}
SCHWARZ = {"hand": True, "announced": "schwarz"}
OUVERT = SCHWARZ | {"ouvert": True}


def game(contract, matadors, card_points, **facts):
    return {"declarer": 1, "contract": contract, "matadors": matadors, "card_points": card_points, **facts}


def null(**facts):
    return {"declarer": 1, "contract": "null", **facts}


def ramsch(*points, **facts):
    return {"contract": "ramsch", "ramsch_points": list(points), **facts}


WON_24, LOST_24 = game("clubs", 1, 70), game("clubs", 1, 50)
