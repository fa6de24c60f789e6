"""Members: their personal links, and whether their games between meetups count."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import F
from django.utils.crypto import get_random_string

from scorekeeper.models import Club, GameSession, PersonalLink, Player
from scorekeeper.models.accounts import digest_of
from scorekeeper.services.joining import LETTERS
from scorekeeper.services.leaderboards import results_changed


@transaction.atomic
def issue_links(players: Iterable[Player]) -> dict[Player, str]:
    """Gives each one's code. Earlier links stay, so that reloading the page spoils no printed card."""
    codes = {player: get_random_string(16, LETTERS) for player in players}
    PersonalLink.objects.bulk_create(
        PersonalLink(player=player, digest=digest_of(code)) for player, code in codes.items()
    )
    return codes


def revoke_links(player: Player) -> None:
    """Deletes a player's links. Each request checks its link, so phones that used one are cut off."""
    PersonalLink.objects.filter(player=player).delete()


@transaction.atomic
def count_home_games(*, counts: bool) -> None:
    """Takes all games between meetups into the leaderboards, or out of them."""
    if Club.get().home_games_count != counts:
        Club.objects.update_or_create(pk=1, defaults={"home_games_count": counts})
        games = GameSession.objects.filter(meetup__is_at_home=True)
        games.update(version=F("version") + 1)
        results_changed(games.values_list("pk", flat=True))
