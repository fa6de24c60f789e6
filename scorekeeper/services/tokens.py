from django.utils.crypto import get_random_string

from scorekeeper.models import ApiToken
from scorekeeper.names import LONGEST_NAME, name_key, tidy
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.text import _


def issue_token(name: str) -> str:
    """Gives the secret. Tokens may share a name, so that a new one is in place before the old one goes."""
    if not 0 < len(name := tidy(name)) <= LONGEST_NAME:
        raise Refusal(_("A name has 1 to %(most)s characters.", most=LONGEST_NAME))
    secret = f"score_{get_random_string(40)}"
    ApiToken.objects.create(name=name, digest=ApiToken.digest_of(secret), ending=secret[-4:])
    return secret


def revoke_token(token_id: int) -> None:
    ApiToken.objects.filter(pk=token_id).delete()


def revoke_tokens_named(name: str) -> int:
    """Gives how many there were."""
    named = [token.pk for token in ApiToken.objects.all() if name_key(token.name) == name_key(name)]
    return ApiToken.objects.filter(pk__in=named).delete()[0]
