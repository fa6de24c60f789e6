"""The figures that explain a rating."""

from django import template

from scorekeeper.competition.ratings import FIRST_RATING, PROVISIONAL_BELOW, TEN_TO_ONE

register = template.Library()


@register.inclusion_tag("leaderboards/about_ratings.html")
def about_ratings() -> dict[str, int]:
    return {"first": FIRST_RATING, "games": PROVISIONAL_BELOW, "lead": TEN_TO_ONE}
