from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.kinds import Banded, Choice, Count, Flag, Listed, Seats
from scorekeeper.scoring.seats import Seating
from scorekeeper.scoring.shapes.length import DEALS_IN_THE_SERIES, deals_option
from scorekeeper.scoring.text import _, pgettext

CARD_POINTS = 240
FOXES = 2
MOST_DOPPELKOPFS = 4
PARTIES = {"re": pgettext("Doppelkopf party", "Re"), "kontra": pgettext("Doppelkopf party", "Kontra")}
OPPONENTS = {"re": "kontra", "kontra": "re"}
# What a party may promise about its opponents, beyond calling Re or Kontra. Each includes those before it.
PROMISES = {"no90": _("No 90"), "no60": _("No 60"), "no30": _("No 30"), "schwarz": _("Schwarz")}
# No rule tells two counts within one band apart, so one tap says all that the score needs.
BANDS = {
    "121-150": _("Re ahead"),
    "120-120": _("Level"),
    "90-119": _("Kontra ahead"),
    "151-180": _("Kontra < %(limit)s", limit=90),
    "181-210": _("Kontra < %(limit)s", limit=60),
    "211-240": _("Kontra < %(limit)s", limit=30),
    "60-89": _("Re < %(limit)s", limit=90),
    "30-59": _("Re < %(limit)s", limit=60),
    "0-29": _("Re < %(limit)s", limit=30),
}
MOST_VALUE = 48
QUICK, WORKED_OUT = {"winners": range(5)}, {"winners": (None,)}


class Winners(Seats):
    """The seats that won. It reads as None where nobody is named, which brings up the other facts."""

    def read(self, value: object, seating: Seating) -> Any:
        return super().read(value, seating) or None


def _each_party(count: Count) -> Listed:
    return Listed(tuple(PARTIES.values()), count)


@dataclass(frozen=True)
class Rules:
    deals: int | None = deals_option(None, label=DEALS_IN_THE_SERIES)
    re_kontra: str = option(
        _("Calling Re or Kontra"),
        Choice({"add": _("Adds 2"), "double": _("Doubles the game"), "double_all": _("Doubles everything")}),
        default="add",
        up_front=True,
        help=_("Everything includes foxes, Doppelkopfs, Karlchen and extra points."),
    )
    bock: str = option(
        _("Bock rounds"),
        Choice({"off": _("None"), "queue": _("One after another"), "stack": _("Overlapping")}),
        default="off",
        up_front=True,
    )
    compulsory_solo: bool = option(
        _("Compulsory solos"),
        Flag(),
        default=False,
        of_the_play=True,
        help=_("Everyone owes one solo. Set the number of deals too."),
    )
    solo_redeal: bool = option(
        _("After a solo the same person deals again"),
        Flag(),
        default=False,
        when={"compulsory_solo": (False,)},
        of_the_play=True,
        unconfirmed=True,
    )


@dataclass(frozen=True)
class Facts:
    """Either the `winners` and the `value`, or all that the value is worked out from."""

    winners: tuple[int, ...] | None = fact(_("Know the value? Tap who won"), Winners())
    value: int = fact(
        pgettext("Doppelkopf", "Value"),
        Count(0, MOST_VALUE, usual=12),
        required=True,
        when=QUICK,
        help=_("Before any Bock, and before a soloist counts three times."),
    )
    re: tuple[int, ...] = fact(_("Re: the pair, or the soloist"), Seats(), required=True, when=WORKED_OUT)
    re_points: range = fact(
        _("Re's card points"), Banded(0, CARD_POINTS, bands=BANDS), required=True, when=WORKED_OUT
    )
    re_call: str | None = fact(
        _("Re called"), Choice({"re": PARTIES["re"], **PROMISES}, usual=3), when=WORKED_OUT
    )
    kontra_call: str | None = fact(
        _("Kontra called"), Choice({"kontra": PARTIES["kontra"], **PROMISES}, usual=3), when=WORKED_OUT
    )
    foxes: tuple[int, ...] = fact(_("Foxes caught by"), _each_party(Count(0, FOXES)), when=WORKED_OUT)
    doppelkopfs: tuple[int, ...] = fact(
        _("Doppelkopfs"), _each_party(Count(0, MOST_DOPPELKOPFS)), when=WORKED_OUT
    )
    karlchen: str | None = fact(_("Karlchen"), Choice(PARTIES), when=WORKED_OUT)
    starts_bock: bool = fact(_("Earns a Bock round"), Flag(), only_if=lambda table: table.rules.bock != "off")
    silent: bool = fact(
        _("Silent solo"),
        Flag(),
        rare=True,
        help=_("Or a marriage that found no partner. Neither counts as a compulsory solo."),
    )
    trickless: str | None = fact(_("Took no trick"), Choice(PARTIES), when=WORKED_OUT, rare=True)
    extras: tuple[int, ...] = fact(
        _("Extra points"),
        _each_party(Count(0, 9, usual=3)),
        when=WORKED_OUT,
        rare=True,
        help=_("By house rule, such as for a caught Karlchen. They count in a solo too."),
    )

    @property
    def is_solo(self) -> bool:
        return len(self.winners or self.re) != 2

    def soloist(self, playing: Collection[int]) -> int | None:
        party = set(self.winners or self.re)
        alone = party if len(party) == 1 else set(playing) - party
        return alone.pop() if len(alone) == 1 else None

    def call(self, party: str) -> str | None:
        return self.re_call if party == "re" else self.kontra_call

    def promises(self, party: str) -> int:
        """How many steps the party went from no 90 to Schwarz."""
        call = self.call(party)
        return list(PROMISES).index(call) + 1 if call in PROMISES else 0

    def points(self, party: str) -> range:
        lowest, highest = self.re_points[0], self.re_points[-1]
        return self.re_points if party == "re" else range(CARD_POINTS - highest, CARD_POINTS - lowest + 1)
