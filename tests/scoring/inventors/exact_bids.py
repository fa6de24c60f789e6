from scorekeeper.scoring.shapes.exact_bids import hand_size
from tests.scoring.inventors import share_out


def some(dice, seats, chance):
    return [seat for seat in seats if dice.random() < chance]


def near(dice, tricks, most):
    return [min(max(taken + dice.choice([0, 0, 0, 1, -1, 2]), 0), most) for taken in tricks]


def bids_and_tricks(dice, table, *, hook=False, lost=0):
    size = hand_size(table)
    tricks = share_out(dice, size - lost, table.seats, table.players)
    bids = near(dice, tricks, size)
    if hook and sum(bids) == size:
        bids[table.dealer] += -1 if bids[table.dealer] else 1
    return {"bids": bids, "tricks": tricks}


def oh_hell(dice, table):
    return bids_and_tricks(dice, table, hook=table.rules.hook)


def wizard(dice, table):
    void = int(dice.random() < 0.1)
    facts = bids_and_tricks(dice, table, hook=not table.rules.bids_may_add_up, lost=void)
    return facts | ({"void_tricks": void} if void else {})


def skull_king(dice, table):
    is_current = table.rules.edition == "current"
    void = int(is_current and dice.random() < 0.2)
    ghost = dice.randint(0, hand_size(table) - void) if table.players == 2 else 0
    facts = bids_and_tricks(dice, table, lost=void + ghost) | ({"void_tricks": void} if void else {})
    if not (winners := [seat for seat in table.seats if facts["tricks"][seat]]):
        return facts

    def for_one(count):
        winner = dice.choice(winners)
        return [count * (seat == winner) for seat in table.seats]

    extras = dice.choice([{"pirates_caught": for_one(dice.randint(1, 2))}, {"king_caught": winners[0]}])
    if is_current:
        extras |= {
            "fourteens": for_one(dice.randint(1, 3)),
            "black_fourteen": dice.choice(winners),
            "mermaids_caught": for_one(1),
            "loot": [sorted([winners[0], table.left_of(winners[0])])],
            "wagers": for_one(dice.choice([10, 20])),
        }
    return facts | {name: extras[name] for name in some(dice, extras, 0.4)}


def confirmation(dice, table):
    tricks = share_out(dice, 9, table.seats, 4)
    return {"bids": near(dice, tricks, 9), "tricks": tricks, "shown": some(dice, table.seats, 0.3)}


def ninety_nine(dice, table):
    premium = {"declarer": dice.randrange(3), "contract": dice.choice(["declare", "reveal"])}
    facts = {"tricks": share_out(dice, 9, table.seats, 3), "made": some(dice, table.seats, 0.5)}
    return facts | dice.choice([{}, premium])


def spades(dice, table):
    tricks = share_out(dice, 13, table.seats, 4)
    bids = [min(max(taken - dice.choice([0, 0, 1, 1, -1]), 0), 6) for taken in tricks]
    is_free = table.rules.blind_nil and not table.rules.blind_nil_behind
    blind = some(dice, [seat for seat in table.seats if is_free and not bids[seat]], 0.3)
    return {"bids": bids, "tricks": tricks} | ({"blind": blind} if blind else {})


INVENTORS = {
    "oh-hell": oh_hell,
    "wizard": wizard,
    "skull-king": skull_king,
    "confirmation": confirmation,
    "ninety-nine": ninety_nine,
    "spades": spades,
}
SETUPS = {
    "oh-hell": [
        (4, {"order": "up", "scoring": "exact", "hook": False}),
        (5, {"order": "down", "scoring": "distance"}),
        (3, {"hands": [17, 1], "scoring": "tens", "bonus": 20}),
    ],
    "wizard": [(5, {"bids_may_add_up": False})],
    "skull-king": [(4, {"edition": "classic"}), (3, {"scoring": "rascal"})],
    "confirmation": [(4, {"bonus": 7, "shown_bonus": 0})],
    "ninety-nine": [(3, {"target": 100})],
    "spades": [(4, {"nil_tricks_help": True, "bag_limit": 3, "blind_nil": 0, "floor": -200})],
}
