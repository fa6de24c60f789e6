"""The private link that stands in for a password until an organiser has set one."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from scorekeeper.models import Organiser


def welcome_token() -> str | None:
    if Organiser.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        return None
    return salted_hmac("scorekeeper.welcome", "first organiser", algorithm="sha256").hexdigest()[:32]


@transaction.atomic
def welcome(token: str) -> Organiser | None:
    """The first organiser, created now if need be, provided that the token is right."""
    expected = welcome_token()
    if expected is None or not constant_time_compare(token, expected):
        return None
    return Organiser.objects.first() or Organiser.objects.create(
        username="organiser", password=make_password(None)
    )


def set_credentials(organiser: Organiser, *, username: str, password: str) -> None:
    organiser.username = username
    organiser.set_password(password)
    organiser.save()
