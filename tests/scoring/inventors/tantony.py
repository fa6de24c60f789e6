def tantony(dice, table):
    middle = ["7", "8", "9", "10"] if table.players == 4 else []
    pack = [*"23456", *middle, *"JQKA"] * 4
    dice.shuffle(pack)
    runts = [[pack.pop() for _trick in range(12 // table.players)] for _seat in table.seats]
    if table.players == 4 and table.rules.last_card == "lowest":
        return {"runts": runts, "last": pack[:4]}
    if table.players == 4 and table.rules.last_card == "trick":
        dice.choice(runts).append(pack.pop())
    return {"runts": runts}


INVENTORS = {"tantony": tantony}
SETUPS = {"tantony": [(4, {"values": "penguin", "last_card": "lowest"}), (4, {"last_card": "none"})]}
