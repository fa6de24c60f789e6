from django.db import models
from django.utils import timezone

from scorekeeper.models.players import Player


class PersonalLink(models.Model):
    """A link that makes a phone a member's. The code in it is shown once and never stored."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="personal_links")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Personal link of {self.player}"
