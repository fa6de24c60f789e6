from collections.abc import Sequence

from django.utils import translation

from scorekeeper.figures import show
from scorekeeper.scoring.text import Voice


def voice(names: Sequence[str] = ()) -> Voice:
    """Says the scoring package's texts in the reader's language."""
    return Voice(names, translation, show)


say = voice()
