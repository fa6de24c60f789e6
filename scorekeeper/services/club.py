from django.conf import settings
from django.db import transaction

from scorekeeper.models import Club


def set_up_club(*, name: str, time_zone: str, is_private: bool | None = None) -> None:
    """Stores the club's settings. Without an organiser's choice of `is_private`, that stays as it is."""
    chosen: dict[str, object] = {"name": name, "time_zone": time_zone}
    if is_private is not None:
        chosen |= {"is_private": is_private, "is_published": bool(settings.PUBLIC_URL) and not is_private}
    Club.objects.update_or_create(pk=1, defaults=chosen)


def describe_club(*, name: str, games: list[str]) -> None:
    Club.objects.update_or_create(pk=1, defaults={"name": name, "games": games})


@transaction.atomic
def adopt_time_zone(zone: str) -> None:
    """Sets the club's time zone, unless it has one."""
    Club.objects.get_or_create(pk=1)
    Club.objects.filter(time_zone="").update(time_zone=zone)


def unpublish_club() -> bool:
    """Returns whether it was published."""
    return bool(Club.objects.filter(is_published=True).update(is_published=False))
