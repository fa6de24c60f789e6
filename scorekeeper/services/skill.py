"""What one game does to its players' skills, by openskill's Plackett-Luce model."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.models.ratings import FIRST_SKILL

if TYPE_CHECKING:
    from openskill.models import PlackettLuce


class Skill(NamedTuple):
    mu: float = FIRST_SKILL
    sigma: float = FIRST_SKILL / 3
    games: int = 0


class Side(NamedTuple):
    place: int
    # None is a guest, who counts as a newcomer every time.
    players: list[int | None]


NEWCOMER = Skill()


def can_be_rated(sides: Sequence[Side]) -> bool:
    """The model adds up a side's skill, so it would expect the larger side to win."""
    return len(sides) > 1 and len({len(side.players) for side in sides}) == 1


def skills_after(sides: Sequence[Side], skills: Mapping[int, Skill]) -> dict[int, Skill]:
    model = _model()
    before = [[skills.get(player or 0, NEWCOMER) for player in side.players] for side in sides]
    teams = [[model.rating(skill.mu, skill.sigma) for skill in side] for side in before]
    after = model.rate(teams, ranks=[side.place for side in sides])
    return {
        player: Skill(new.mu, new.sigma, old.games + 1)
        for side, olds, news in zip(sides, before, after, strict=True)
        for player, old, new in zip(side.players, olds, news, strict=True)
        if player
    }


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce()
