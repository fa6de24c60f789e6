"""What a game says about itself on its rules page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.scoring.text import Text


@dataclass(frozen=True, kw_only=True)
class Guide:
    scoring: Sequence[Text]
    ending: Text
    # Our own defaults where sources are silent or differ, each with how to play it otherwise.
    # An option says this of itself.
    unconfirmed: Sequence[Text] = ()
    # The first deals of a game for the usual number of players, which the page scores step by step.
    example: Sequence[Mapping[str, Any]]
    example_rules: Mapping[str, Any] = field(default_factory=dict)
