"""Who may get in. A restore takes the games back in time, but not the accounts, tokens and codes."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.db.models import CharField, Value
from django.db.models.functions import Concat

from scorekeeper.models import ApiToken, Club, Meetup, Organiser, PersonalLink, Player
from scorekeeper.services.backups import versions


@dataclass(frozen=True)
class Access:
    """A club's accounts, tokens and links, read before migrating from columns that every version has."""

    founded_at: datetime
    # By the moment at which each was added, since a name can change and an id can be given again.
    organisers: dict[datetime, dict[str, Any]]
    tokens: list[dict[str, Any]]
    join_tokens: list[str]
    # Each with its player's uuid, since an id can be given again.
    personal_links: list[tuple[UUID, str, datetime]]
    is_private: bool


def read_access() -> Access:
    organisers = (
        Organiser.objects.filter(is_active=True)
        .order_by("pk")
        .values("date_joined", "username", "password", "last_login")
    )
    return Access(
        founded_at=versions.founded_at(),
        organisers={each["date_joined"]: dict(each) for each in organisers},
        tokens=[dict(each) for each in ApiToken.objects.values("name", "digest", "ending", "created_at")],
        join_tokens=list(Meetup.objects.exclude(join_token="").values_list("join_token", flat=True)),
        personal_links=_personal_links(),
        is_private=Club.objects.filter(is_private=True).exists(),
    )


def should_be_kept(replaced: Access) -> bool:
    """Whether the replaced club's access stays: not if that club was another, or an older one."""
    restored = read_access()
    return restored.founded_at == replaced.founded_at and not _is_later(restored, than=replaced)


@transaction.atomic
def keep_access(replaced: Access) -> None:
    """Gives the restored club the access of the one it replaced."""
    # They cannot be deleted yet: an older backup lacks some of the tables that refer to them.
    Organiser.objects.exclude(date_joined__in=replaced.organisers).update(is_active=False)
    # Frees the names, in case two organisers have swapped theirs. No real one has a space.
    Organiser.objects.update(username=Concat(Value(" "), "pk", output_field=CharField()))
    for date_joined, account in replaced.organisers.items():
        Organiser.objects.update_or_create(date_joined=date_joined, defaults=account)
    ApiToken.objects.all().delete()
    ApiToken.objects.bulk_create(ApiToken(**token) for token in replaced.tokens)
    Meetup.with_deleted.exclude(join_token__in=["", *replaced.join_tokens]).update(
        join_token="", phones_joined=0
    )


@transaction.atomic
def keep_personal_links(replaced: Access) -> None:
    """Gives the restored club, once migrated, the replaced one's links for the players whom it knows."""
    players = dict(Player.objects.values_list("uuid", "pk"))
    PersonalLink.objects.all().delete()
    PersonalLink.objects.bulk_create(
        PersonalLink(player_id=players[uuid], digest=digest, created_at=created_at)
        for uuid, digest, created_at in replaced.personal_links
        if uuid in players
    )


def delete_former_organisers() -> None:
    Organiser.objects.filter(is_active=False).delete()


def _personal_links() -> list[tuple[UUID, str, datetime]]:
    if PersonalLink._meta.db_table not in connection.introspection.table_names():
        return []
    return list(PersonalLink.objects.values_list("player__uuid", "digest", "created_at"))


def _is_later(restored: Access, *, than: Access) -> bool:
    """Whether the club has gone on elsewhere, as when a spare laptop is brought up to date."""
    if not than.organisers:
        return bool(restored.organisers)
    shared = restored.organisers.keys() & than.organisers.keys()
    there, here = (
        max((each.organisers[key]["last_login"] or key for key in shared), default=each.founded_at)
        for each in (restored, than)
    )
    return there > here
