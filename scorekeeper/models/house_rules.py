from django.db import models

from scorekeeper.names import LONGEST_NAME


class HouseRules(models.Model):
    """A named set of house rules. Sessions copy their rules, so it can change or go at any time."""

    game_slug = models.CharField(max_length=60)
    name = models.CharField(max_length=LONGEST_NAME)
    key = models.TextField()
    rules = models.JSONField(help_text="Only those that were chosen; the others stay as usual.")

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["game_slug", "key"], name="one_set_per_name")]

    def __str__(self) -> str:
        return self.name
