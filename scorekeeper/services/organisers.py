"""Organisers' accounts, and the private link that stands in for a password until one has been set."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from scorekeeper.models import Organiser
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _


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


def add_organiser(username: str, password: str) -> None:
    try:
        Organiser.objects.create_user(username, password=password)
    except IntegrityError:
        raise Refusal(_("There is already an organiser called %(name)s.", name=username)) from None


@transaction.atomic
def remove_organiser(leaving: Organiser, *, by: Organiser) -> None:
    """The club always keeps one, even if two remove each other at the same moment."""
    staying = [each for each in Organiser.objects.select_for_update() if each != leaving]
    if by not in staying:
        raise Refusal(_("Only another organiser can remove you."))
    leaving.delete()
