"""Who held which seat in which deal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scorekeeper.models.deals import Deal
    from scorekeeper.models.sessions import Handover, Seat, Sitter


@dataclass(frozen=True)
class LineUp:
    seats: Sequence[Seat]
    # In order of play.
    handovers: Sequence[Handover] = ()

    def at(self, deal: Deal | None) -> list[Sitter]:
        """Seat by seat, in a deal or in the next one."""
        holders: list[Sitter] = list(self.seats)
        for handover in self.handovers:
            if deal is None or handover.after.position < deal.position:
                holders[handover.seat] = handover
        return holders

    def names_at(self, deal: Deal | None) -> list[str]:
        return [str(holder) for holder in self.at(deal)]

    def mark(self, away: Sequence[int]) -> str:
        """Differs whenever a column of the sheet means other people."""
        seats = (f"{seat.player_id}.{seat.side}" for seat in self.seats)
        handovers = (f"{each.player_id}.{each.seat}" for each in self.handovers)
        return "-".join([*seats, *handovers, *map(str, away)])

    def holders_of(self, seat: int) -> list[Sitter]:
        """Each once, in the order in which they first sat there."""
        sitters = (self.seats[seat], *(each for each in self.handovers if each.seat == seat))
        return list({each.person: each for each in sitters}.values())

    def credited(self, deals: Sequence[Deal]) -> list[Sitter]:
        """Each seat's result goes to whoever played most of its deals, and among equals to the earlier."""
        credited: list[Sitter] = list(self.seats)
        for seat in {handover.seat for handover in self.handovers}:
            holders = [self.at(deal)[seat] for deal in deals if seat not in deal.sitting_out]
            played = Counter(holder.person for holder in holders)
            credited[seat] = max(holders, key=lambda each: played[each.person], default=self.seats[seat])
        return credited

    def own_deals(self, seat: int, deals: Sequence[Deal]) -> Iterator[bool]:
        """For each deal, whether the seat was held by the one who gets its result."""
        person = self.credited(deals)[seat].person
        for deal in deals:
            yield self.at(deal)[seat].person == person
