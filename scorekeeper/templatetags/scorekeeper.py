import re
from typing import Any
from uuid import uuid4

from django import template
from django.middleware.csrf import get_token
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from scorekeeper.language import translate
from scorekeeper.presenters import history, meetups, numbers, playing_cards
from scorekeeper.presenters.sheet_labels import sheet_label
from scorekeeper.scoring import fold
from scorekeeper.scoring.game import Game

register = template.Library()
register.filter("translate", lambda text: translate(text))
for shown in (
    numbers.points,
    numbers.rounded,
    numbers.percent,
    numbers.play_time,
    numbers.rating,
    numbers.signed,
    numbers.signed_tenths,
):
    register.filter(shown)
register.simple_tag(history.game_card)
register.simple_tag(meetups.player_chip)
register.simple_tag(meetups.winner_row)
register.filter(meetups.name_size)
register.filter(sheet_label)
register.filter("avatar", playing_cards.avatar)
register.filter("card_name", playing_cards.card_name)
register.filter("large_card", lambda card: playing_cards.large_card(card))


@register.simple_tag(takes_context=True)
def submission(context: template.RequestContext) -> SafeString:
    """What every form that writes carries: the CSRF token, and an id by which a retry is known.

    In a form that `is_shared` between phones, their scripts fill in both.
    """
    if context.get("is_shared"):
        return SafeString('<input type="hidden" name="submission">')
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="submission" value="{}">',
        context.get("csrf_token") or get_token(context.request),
        uuid4().hex,
    )


@register.filter
def player_counts(game: Game[Any, Any]) -> str:
    return translate(fold.player_counts(game))


@register.filter
def with_suits(label: str) -> SafeString:
    """Colours the red suits, and sets a label's second line in small print."""
    html = re.sub("[♥♦]", r'<span class="suit red">\g<0></span>', escape(label))
    html = re.sub("[♠♣]", r'<span class="suit">\g<0></span>', html)
    return mark_safe(re.sub("\n(.*)", r" <small>\1</small>", html))
