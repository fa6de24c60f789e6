from django import template

from scorekeeper.models import Meetup
from scorekeeper.models.standings import end_of
from scorekeeper.queries.evenings import Glance, at_a_glance
from scorekeeper.services import ratings

register = template.Library()


@register.simple_tag
def glance_at(meetup: Meetup) -> Glance:
    """Without the biggest gain while that evening's ratings are being replayed."""
    return at_a_glance(meetup, with_ratings=not ratings.are_updating(up_to=end_of(meetup.date)))
