"""Issuing and revoking API tokens."""

from django.utils.crypto import get_random_string

from scorekeeper.models import ApiToken
from scorekeeper.models.accounts import digest_of
from scorekeeper.names import name_key
from scorekeeper.services.players import checked_name


def issue_token(name: str) -> str:
    """Gives the secret. Tokens may share a name, so that a new one is in place before the old one goes."""
    name, secret = checked_name(name), f"score_{get_random_string(40)}"
    ApiToken.objects.create(name=name, digest=digest_of(secret), ending=secret[-4:])
    return secret


def revoke_token(token_id: int) -> None:
    ApiToken.objects.filter(pk=token_id).delete()


def revoke_tokens_named(name: str) -> int:
    """Gives how many there were."""
    named = [token.pk for token in ApiToken.objects.all() if name_key(token.name) == name_key(name)]
    return ApiToken.objects.filter(pk__in=named).delete()[0]
