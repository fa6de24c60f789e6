from scorekeeper.scoring.suits import SUITS
from tests.scoring.inventors import share_out


def card_stock_market(dice, table):
    unit = table.rules.unit
    return {
        "prices": {suit: dice.randint(0, 13) * unit for suit in SUITS},
        "cash": [dice.randint(0, 300) * unit for _seat in table.seats],
        "shares": [
            {suit: dice.randint(1, 12) for suit in SUITS if dice.random() < 0.5} for _seat in table.seats
        ],
    }


def loo(dice, table):
    stayed = [seat for seat in table.seats if dice.random() < 0.6]
    facts = {"folded": [seat for seat in table.seats if seat not in stayed]}
    if len(stayed) > 1:
        facts["tricks"] = share_out(dice, table.rules.cards, stayed, table.players)
    return facts


INVENTORS = {"card-stock-market": card_stock_market, "loo": loo}
SETUPS = {
    "card-stock-market": [(3, {"edition": "black-monday", "deals": 2})],
    "loo": [(5, {"cards": 3, "ante": 3, "fold_fee": 0}), (4, {"ante": 1, "fold_fee": 2, "loo_fee": 2})],
}
