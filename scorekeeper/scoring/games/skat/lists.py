"""How a game's value is written down in each scoring list."""

from collections.abc import Iterator

from scorekeeper.scoring.game import Step, Table
from scorekeeper.scoring.games.skat.declaration import Rules
from scorekeeper.scoring.text import Text, _, who

SEEGER_BONUS = 50
FABIAN_BONUS = {3: 40, 4: 30}


def credit(winner: int, value: int, mark: Text, table: Table[Rules]) -> Iterator[Step]:
    if table.rules.list != "bierlachs":
        yield Step((winner,), value, _("Won"), mark)
        return
    yield Step((winner,), 0, _("Won, which Bierlachs charges to the others"), mark)
    paying = table.seats if table.rules.dealer_pays else table.playing
    yield Step(tuple(seat for seat in paying if seat != winner), -value, _("%(who)s won", who=who(winner)))


def write_win(declarer: int, value: int, mark: Text, table: Table[Rules]) -> Iterator[Step]:
    yield from credit(declarer, value, mark, table)
    if table.rules.list == "seeger-fabian":
        yield Step((declarer,), SEEGER_BONUS, _("Seeger-Fabian: for a game won"))


def write_loss(declarer: int, value: int, mark: Text, table: Table[Rules]) -> Iterator[Step]:
    if table.rules.list == "bierlachs" and not table.rules.bierlachs_double:
        yield Step((declarer,), -value, _("Lost"), mark)
    else:
        yield Step((declarer,), -2 * value, _("Lost, which counts twice: 2 × %(value)s", value=value), mark)
    if table.rules.list == "seeger-fabian":
        yield Step((declarer,), -SEEGER_BONUS, _("Seeger-Fabian: for a game lost"))
        others = tuple(seat for seat in table.seats if seat != declarer)
        yield Step(others, FABIAN_BONUS[table.players], _("Seeger-Fabian: %(who)s lost", who=who(declarer)))
