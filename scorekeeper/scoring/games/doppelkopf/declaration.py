from dataclasses import dataclass

from scorekeeper.scoring.fields import fact, option
from scorekeeper.scoring.kinds import Banded, Choice, Count, Flag, Listed, Seats
from scorekeeper.scoring.shapes.length import deals_option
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


def _each_party(count: Count) -> Listed:
    return Listed(tuple(PARTIES.values()), count)


@dataclass(frozen=True)
class Rules:
    deals: int | None = deals_option(None)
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
    solo_redeal: bool = option(
        _("After a solo the same person deals again"),
        Flag(),
        default=False,
        of_the_play=True,
        unconfirmed=True,
    )


@dataclass(frozen=True)
class Facts:
    re: tuple[int, ...] = fact(_("Re: the pair, or the soloist"), Seats(), required=True)
    re_points: range = fact(_("Re's card points"), Banded(0, CARD_POINTS, bands=BANDS), required=True)
    re_call: str | None = fact(_("Re called"), Choice({"re": PARTIES["re"], **PROMISES}, usual=3))
    kontra_call: str | None = fact(
        _("Kontra called"), Choice({"kontra": PARTIES["kontra"], **PROMISES}, usual=3)
    )
    foxes: tuple[int, ...] = fact(_("Foxes caught by"), _each_party(Count(0, FOXES)))
    doppelkopfs: tuple[int, ...] = fact(_("Doppelkopfs"), _each_party(Count(0, MOST_DOPPELKOPFS)))
    karlchen: str | None = fact(_("Karlchen"), Choice(PARTIES))
    starts_bock: bool = fact(_("Earns a Bock round"), Flag(), only_if=lambda table: table.rules.bock != "off")
    trickless: str | None = fact(_("Took no trick"), Choice(PARTIES), rare=True)
    extras: tuple[int, ...] = fact(
        _("Extra points"),
        _each_party(Count(0, 9, usual=3)),
        rare=True,
        help=_("By house rule, such as for a caught Karlchen. They count in a solo too."),
    )

    @property
    def is_solo(self) -> bool:
        return len(self.re) == 1

    def call(self, party: str) -> str | None:
        return self.re_call if party == "re" else self.kontra_call

    def promises(self, party: str) -> int:
        """How many steps the party went from no 90 to Schwarz."""
        call = self.call(party)
        return list(PROMISES).index(call) + 1 if call in PROMISES else 0

    def points(self, party: str) -> range:
        lowest, highest = self.re_points[0], self.re_points[-1]
        return self.re_points if party == "re" else range(CARD_POINTS - highest, CARD_POINTS - lowest + 1)
