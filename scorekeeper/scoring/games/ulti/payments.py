"""What each defender pays the declarer, part by part. An amount below 0 goes the other way."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod

from scorekeeper.scoring.games.ulti.declaration import KONTRAS, PARTS, SIDES, SILENT_ULTIS, Facts, Rules
from scorekeeper.scoring.text import Text, Value, _

VALUES = {"game": 1, "ulti": 4, "40-100": 4, "20-100": 8, "durchmars": 6, "betli": 5}
SILENT_ULTI = {"declarer_won": 2, "declarer_lost": -4, "defenders_won": -2, "defenders_lost": 4}
SILENT_100 = 2
SILENT_DURCHMARS = 3
SIGNS = {"declarer": 1, "defenders": -1}


@dataclass(frozen=True)
class PartPayment:
    name: Value
    outcome: Text
    value: int
    factors: tuple[tuple[Text, int], ...]
    kontra: int = 1

    @property
    def amount(self) -> int:
        return self.value * prod(factor for _reason, factor in self.factors)

    @property
    def explained(self) -> Text:
        sum_so_far: Value = abs(self.value)
        for reason, factor in self.factors:
            sum_so_far = _(
                "%(value)s × %(factor)s (%(reason)s)", value=sum_so_far, factor=factor, reason=reason
            )
        return _("%(part)s, %(outcome)s: %(sum)s", part=self.name, outcome=self.outcome, sum=sum_so_far)


def payments(facts: Facts, rules: Rules, defender: int) -> Iterator[PartPayment]:
    red = ((_("hearts"), 2),) if facts.trump == "hearts" else ()
    for part in facts.parts:
        lost, kontra = part in facts.failed, facts.multiplier(part, defender)
        factors = (*red, *_raised(part, facts, rules), *_kontra(kontra, lost and part == "ulti", rules))
        value = -VALUES[part] if lost else VALUES[part]
        yield PartPayment(PARTS[part], _("Lost") if lost else _("Won"), value, factors, kontra)
    if ulti := facts.silent_ulti:
        yield PartPayment(_("Silent ulti"), SILENT_ULTIS[ulti], SILENT_ULTI[ulti], red)
    if (side := facts.silent_100) and not rules.hundred_replaces_game:
        yield PartPayment(_("Silent 100"), SIDES[side], SIGNS[side] * SILENT_100, red)
    if side := facts.silent_durchmars:
        yield PartPayment(_("Silent durchmars"), SIDES[side], SIGNS[side] * SILENT_DURCHMARS, red)


def _raised(part: str, facts: Facts, rules: Rules) -> Iterator[tuple[Text, int]]:
    if facts.open and part in ("betli", "durchmars"):
        yield _("open"), 2 if facts.trump else 4
    elif facts.doubled:
        yield _("doubled"), 2
    if part == "game" and facts.silent_100 and rules.hundred_replaces_game:
        yield _("Silent 100"), 2


def _kontra(kontra: int, is_lost_ulti: bool, rules: Rules) -> Iterator[tuple[Text, int]]:
    if is_lost_ulti and kontra > 1 and rules.failed_ulti == "plus_one":
        yield _("%(kontra)s, and once more for a lost ulti", kontra=KONTRAS[kontra]), kontra + 1
        return
    if kontra > 1:
        yield KONTRAS[kontra], kontra
    if is_lost_ulti:
        yield _("lost ulti"), 2
