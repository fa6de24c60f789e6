from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext

from scorekeeper.forms.adapter import control_for
from scorekeeper.forms.controls import (
    NEITHER,
    Control,
    Data,
    Dropdown,
    Toggle,
    is_filled,
    labelled,
    token,
)
from scorekeeper.forms.declared import DeclaredForm, nothing_entered
from scorekeeper.forms.facts import FactsToAsk, blank_form_shape, facts_to_ask
from scorekeeper.forms.groups import PerOwner
from scorekeeper.scoring import fold, kinds
from scorekeeper.scoring.errors import Missing, Refusal
from scorekeeper.scoring.fields import Field, missing, read_field
from scorekeeper.scoring.fold import Entry
from scorekeeper.scoring.game import Table
from scorekeeper.scoring.seats import Seating, alternating
from scorekeeper.scoring.text import Translator, _, who


class DealForm(DeclaredForm):
    """One deal, as the game's facts or as just the scores. `stored` is the entry being corrected."""

    def __init__(
        self,
        table: Table[Any],
        translate: Translator,
        data: Data | None = None,
        *,
        stored: Entry | None = None,
        just_scores: bool = False,
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, translate, initial=dict(stored or {}), prefix=prefix)
        self.stored = dict(stored or {})
        self.settled: dict[str, Any] = {}
        # Those who have left a plain sheet.
        self.away = () if table.game.has_calculator else table.sitting_out
        self._ask_dealer(table)
        self.table = fold.with_dealer(table, self.named_dealer())
        self.to_ask = facts_to_ask(self.table, just_scores=just_scores, stored=self.stored)
        self.just_scores = self.to_ask is None
        if self.to_ask is None:
            self._ask_scores()
        else:
            self._ask_facts(self.to_ask)
            self._set_aside()

    @property
    def shape(self) -> str:
        """Blank forms of one shape are the same."""
        return ascii((blank_form_shape(self.table, self.to_ask), self.translate.names))

    @property
    def blank_is_zero(self) -> bool:
        return self.table.game.mostly_zeros

    def entry(self) -> dict[str, Any]:
        entry = self._scores() if self.just_scores else self._facts()
        if not entry:
            raise nothing_entered()
        # The rotation alone would not pass over those who have left.
        return entry | ({"dealer": self.table.dealer} if self.away else self.named_dealer())

    def as_typed(self) -> dict[str, Any]:
        """The facts that can be made out, whether or not they make a deal."""
        facts, known = dict(self.settled), dict(self.unasked)
        for name in self.declared:
            with suppress(Refusal):
                if (value := self._read(name, known)) is not None:
                    facts[name] = value
        return facts | self.named_dealer()

    def so_far(self) -> dict[str, Any]:
        """What a half-filled form says. In a list of counts, None stands for a seat still to come."""
        known = dict(self.unasked)
        for name in self.declared:
            try:
                self._read(name, known)
            except Missing:
                with suppress(Refusal):
                    if isinstance(begun := self.answer(name), list) and all(
                        each is None or type(each) is int for each in begun
                    ):
                        known[name] = tuple(begun)
            except Refusal:
                continue
        return {name: value for name, value in known.items() if value is not None}

    def named_dealer(self) -> dict[str, int]:
        """The dealer that the form showed. One whose turn it is anyway is named only if they were before."""
        control: Control = self.fields["dealer"].widget
        with suppress(Refusal):
            dealer = control.parse(token(self["dealer"].value()))
            if dealer is not None and (dealer != self.due or dealer == self.stored.get("dealer")):
                return {"dealer": dealer}
        return {}

    def _ask_dealer(self, table: Table[Any]) -> None:
        self.due = table.dealer
        dropdown = Dropdown(
            {seat: self.translate(who(seat)) for seat in table.seats if seat not in self.away}, self.due
        )
        self.fields["dealer"] = forms.Field(required=False, widget=labelled(dropdown, gettext("Dealer")))

    def _ask_facts(self, facts: FactsToAsk) -> None:
        self.unasked, self.settled = facts.unasked, facts.settled
        for name, field in facts.asked.items():
            kind = field.kind_at(self.table)
            self.declare(name, field, self._control(field, kind))
            if isinstance(kind, kinds.BidGrid) and self.stored.get(kind.level):
                self.initial[name] = (self.stored.get(name), self.stored[kind.level])
            if field.ask and not field.required and self._was_left_out(name, field):
                self.initial[name] = token(field.default_at(self.table)) or NEITHER

    def _set_aside(self) -> None:
        """Keeps what nobody won out of the share that is filled in."""
        for name, field in self.declared.items():
            if isinstance(field.kind, kinds.PerSeat) and field.kind.less in self.declared:
                shares: PerOwner = self.fields[name].widget
                shares.less = self.add_prefix(field.kind.less)
                with suppress(Refusal):
                    shares.set_aside = self.answer(field.kind.less) or 0

    def _was_left_out(self, name: str, field: Field) -> bool:
        has_facts = bool(self.stored) and "scores" not in self.stored
        return has_facts and self.stored.get(name) is None and not field.unmet(self.unasked | self.stored)

    def _control(self, field: Field, kind: kinds.Kind) -> Control:
        if isinstance(kind, kinds.Flag) and not field.ask:
            return Toggle()
        default, extra = field.default_at(self.table), {}
        if default is None and not field.required:
            nothing = field.nothing or (
                _("Nobody") if isinstance(kind, kinds.OneSeat | kinds.Side) else _("None")
            )
            extra = {NEITHER if field.ask else None: self.translate(nothing)}
        shown = None if field.ask else default
        return control_for(
            kind, self.table, self.translate, default=shown, extra=extra, extra_when=field.nothing_when
        )

    def _facts(self) -> dict[str, Any]:
        facts, known = dict(self.settled), dict(self.unasked)
        for name, field in self.declared.items():
            if field.unmet(known):
                continue
            value, default = self._read(name, known), field.default_at(self.table)
            # A default is stored only if it was before, so that saving a deal untouched changes nothing.
            if field.required or value not in (None, default):
                facts[name] = value
            elif name in self.stored and self.stored[name] == default:
                facts[name] = default
        return facts

    def _read(self, name: str, known: dict[str, Any]) -> Any:
        """The answer as JSON. `known` gets it as the rules read it, for the questions that depend on it."""
        field = self.declared[name]
        if field.unmet(known):
            return None
        value = self.answer(name)
        if field.ask and not is_filled(self[name].data):
            raise missing(name, field)
        if isinstance(value, list | dict):
            value = field.kind_at(self.table).narrowed(value, known) or None
        known[name] = read_field(
            name, field, field.default_at(self.table) if value is None else value, self.table
        )
        return value

    def _ask_scores(self) -> None:
        game, players, scores = self.table.game, self.table.players, self.stored.get("scores")
        partners_differ = scores and any(
            len({scores[seat] for seat in side}) > 1 for side in self.table.sides
        )
        sides = alternating(players, players) if partners_differ else self.table.sides
        self.scorers = Seating(sides=sides, sitting_out=self.away)
        if scores and (idle := self.stored.get("sitting_out")):
            scores = [None if seat in idle and not score else score for seat, score in enumerate(scores)]
        score, blank = kinds.Score(usually_whole=game.has_calculator), 0 if self.blank_is_zero else None
        kind = kinds.PerSide(score, total=game.row_total(self.table.rules))
        self.declare_per_side("scores", fold.SCORES.label, kind, self.scorers, scores, blank=blank)
        if not game.has_calculator:
            self.declare(
                "sitting_out",
                fold.SITTING_OUT,
                control_for(kinds.Seats(), self.scorers, self.translate, default=None),
            )

    def _scores(self) -> dict[str, Any]:
        ticked = self.answer("sitting_out") if "sitting_out" in self.declared else None
        idle = sorted({*self.away, *(ticked or ())})
        return {"scores": self.answer_per_seat("scores", self.scorers, idle)} | (
            {"sitting_out": idle} if idle else {}
        )


class ResultForm(DeclaredForm):
    """The outcome of a game that was not kept deal by deal: its "totals" or its "places"."""

    def __init__(
        self, table: Table[Any], translate: Translator, data: Data | None, *, kept_as: str, stored: Any
    ) -> None:
        super().__init__(data, translate)
        self.kept_as, self.seating = kept_as, Seating(sides=table.sides)
        label, each = {
            "totals": (_("Final totals"), kinds.Score(usually_whole=table.game.has_calculator)),
            "places": (_("Places"), kinds.Count(1, len(table.sides))),
        }[kept_as]
        self.declare_per_side(kept_as, label, kinds.PerSide(each), self.seating, stored)

    def result(self) -> dict[str, list[Any]]:
        return {self.kept_as: self.answer_per_seat(self.kept_as, self.seating)}
