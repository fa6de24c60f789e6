"""Whether a blank row ends a game, where no label or deal number says so."""

from scorekeeper.exchange.records import Reading
from scorekeeper.exchange.spreadsheets.parsed_rows import ParsedRow
from scorekeeper.scoring.text import Text, _


class Breaks:
    """Decides whether a break between rows ends a game. Without an answer it asks, once that matters."""

    def __init__(self, answer: str, reading: Reading) -> None:
        self.answer, self.reading = answer, reading
        self.doubt: Text | None = None

    def part(self, line: ParsedRow, *, is_next: bool, above: int) -> bool:
        """Whether a new game starts. The one `above` has so many sides or deals, and one alone is no game."""
        is_next = is_next or line.is_first
        if self.doubt and not is_next and not line.follows_break:
            text = _("The gap above it may start another game, or mean nothing.")
            self.reading.error(text, self.doubt, option="blank_rows")
            self.answer = "separate"
        is_open = line.follows_break and not is_next and not self.answer and above > 1
        self.doubt = line.row.where if is_open else None
        return is_next or (line.follows_break and self.answer == "separate")

    def settle(self) -> None:
        """A game starts with this line in any case."""
        self.doubt = None
