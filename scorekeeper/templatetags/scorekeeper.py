import re
from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from django import template
from django.db.models import Model
from django.middleware.csrf import get_token
from django.template.base import FilterExpression, NodeList, Parser, Token, token_kwargs
from django.utils.functional import LazyObject
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from scorekeeper import playing_cards
from scorekeeper.memory import Memory
from scorekeeper.queries.sheets import Sheet
from scorekeeper.scoring import fold
from scorekeeper.scoring.game import Game, Grid
from scorekeeper.scoring.points import Points, show
from scorekeeper.speech import say

register = template.Library()
register.filter("say", lambda text: say(text))
register.filter("avatar", playing_cards.avatar)
register.filter("card_name", playing_cards.card_name)
register.filter("large_card", lambda card: playing_cards.large_card(card))


class Kept(template.Node):
    fragments: Memory[SafeString] = Memory(3000)

    def __init__(self, values: Mapping[str, FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist

    def render(self, context: template.Context) -> SafeString:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        if any(isinstance(value, Model | LazyObject) for value in values.values()):
            raise TypeError("{% kept %} takes plain values. A model stays equal to itself when it changes.")
        key = self, get_language(), *values.values()
        return self.fragments.recall(key, lambda: self.nodelist.render(context.new(values)))


@register.tag
def kept(parser: Parser, token: Token) -> Kept:
    """{% kept name=value … %} is rendered once for each language and set of values. It sees nothing else."""
    values = token_kwargs(token.split_contents()[1:], parser)
    nodelist = parser.parse(["endkept"])
    parser.delete_first_token()
    return Kept(values, nodelist)


@register.simple_tag(takes_context=True)
def submission(context: template.RequestContext) -> SafeString:
    """What every form that writes carries: the CSRF token, and an id by which a retry is known."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="submission" value="{}">',
        context.get("csrf_token") or get_token(context.request),
        uuid4().hex,
    )


@register.inclusion_tag("sessions/grids.html")
def grids(sheet: Sheet) -> dict[str, Any]:
    table, say = sheet.table, sheet.say
    hints = table.game.hints(table) if table else ()
    return {
        "grids": [
            {
                "label": say(grid.label),
                "heads": [say(head) for head in grid.heads[1 - len(grid.rows[0]) :]],
                "rows": [(say(head), [say(cell) for cell in cells]) for head, *cells in grid.rows],
            }
            for grid in hints
            if isinstance(grid, Grid) and grid.rows
        ]
    }


@register.filter
def points(value: Points | None) -> str:
    return "" if value is None else show(value)


@register.filter
def rounded(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:z.{1 if abs(value) < 1000 else 0}f}".replace("-", "−")


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def play_time(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return gettext("%(minutes)s min") % {"minutes": rest}
    return gettext("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": rest}


@register.filter
def player_counts(game: Game[Any, Any]) -> str:
    return say(fold.player_counts(game))


@register.filter
def with_suits(label: str) -> SafeString:
    """Colours the red suits, and sets a label's second line in small print."""
    html = re.sub("[♥♦]", r'<span class="suit red">\g<0></span>', escape(label))
    html = re.sub("[♠♣]", r'<span class="suit">\g<0></span>', html)
    return mark_safe(re.sub("\n(.*)", r" <small>\1</small>", html))
