"""Organisers' accounts, and the private link that stands in for a password until one has been set."""

import secrets
from datetime import timedelta

from axes import utils as axes
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db import IntegrityError, transaction
from django.utils import timezone

from scorekeeper.models import Organiser, WelcomeLink
from scorekeeper.models.accounts import digest_of
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _

WELCOME_MINUTES = 10


def awaits_password() -> bool:
    return not Organiser.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def welcome_token() -> str | None:
    """The secret of a new link, unless someone has a password."""
    if not awaits_password():
        return None
    token, expires_at = secrets.token_hex(16), timezone.now() + timedelta(minutes=WELCOME_MINUTES)
    WelcomeLink.objects.create(digest=digest_of(token), expires_at=expires_at)
    return token


def withdraw_welcome_links() -> None:
    WelcomeLink.objects.all().delete()


@transaction.atomic
def welcome(token: str) -> Organiser | None:
    """The first organiser, created if need be, provided that the link is good. That ends every link."""
    link = WelcomeLink.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now())
    if not link.exists() or not awaits_password():
        return None
    withdraw_welcome_links()
    return first_organiser()


def first_organiser() -> Organiser:
    return Organiser.objects.filter(is_active=True).first() or Organiser.objects.create(
        username="organiser", password=make_password(None)
    )


def set_credentials(organiser: Organiser, *, username: str, password: str) -> None:
    organiser.username = username
    organiser.set_password(password)
    organiser.save()
    axes.reset(username=username)


def add_organiser(username: str, password: str) -> None:
    try:
        Organiser.objects.create_user(username, password=password)
    except IntegrityError:
        raise Refusal(_("There is already an organiser called %(name)s.", name=username)) from None


@transaction.atomic
def remove_organiser(leaving: Organiser, *, by: Organiser) -> None:
    """The club always keeps one, even if two remove each other at the same moment."""
    if by == leaving or not Organiser.objects.filter(pk=by.pk).exists():
        raise Refusal(_("Only another organiser can remove you."))
    leaving.delete()
