from collections.abc import Mapping

from scorekeeper.exchange.club.layout import AT_A_MEETUP
from scorekeeper.models import HouseRules, Meetup, Season
from scorekeeper.services.rows import batches
from scorekeeper.services.seasons import delete_season


def take_back(created: Mapping[str, list[int]]) -> None:
    """What only an export brings with it."""
    for name, model in AT_A_MEETUP.items():
        for some in batches(created.get(name, [])):
            model._base_manager.filter(pk__in=some).delete()
    for some in batches(created.get("house_rules", [])):
        HouseRules.objects.filter(pk__in=some).delete()
    for some in batches(created.get("seasons", [])):
        for season in Season.objects.filter(pk__in=some):
            delete_season(season)
    for some in batches(created.get("meetups_with_notes", [])):
        Meetup.with_deleted.filter(pk__in=some, sessions=None, attendees=None).delete()
