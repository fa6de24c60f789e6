def dominoes(dice, table):
    highest = table.rules.set
    opening = highest - len(table.earlier)
    tiles = [(a, b) for a in range(highest + 1) for b in range(a + 1) if (a, b) != (opening, opening)]
    dice.shuffle(tiles)
    facts = {"out": dice.choice(table.seats)} if dice.random() < 0.8 else {}
    pips = []
    for seat in table.seats:
        hand = [] if seat == facts.get("out") else [tiles.pop() for _tile in range(dice.randint(1, 3))]
        pips.append(sum(map(sum, hand)))
        if (0, 0) in hand:
            facts["double_blank"] = seat
    return {"pips": pips, **facts}


INVENTORS = {"block-dominoes": dominoes, "chicken-foot": dominoes}
SETUPS = {
    "block-dominoes": [(4, {"deals": 7, "out_bonus": 0})],
    "chicken-foot": [(3, {"set": 6, "double_blank_points": 0}), (8, {"set": 12})],
}
