"""Who may sign in: organisers by password or welcome link, and programs by token."""

import hashlib

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from scorekeeper.names import LONGEST_NAME


def digest_of(secret: str) -> str:
    """What is stored of a token or a link's code. Those are long and random, so a fast hash will do."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Organiser(AbstractUser):
    pass


class WelcomeLink(models.Model):
    """A link that signs in the first organiser until someone has a password. Its secret is never stored."""

    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Welcome link until {self.expires_at}"


class ApiToken(models.Model):
    """A token with which a program uses the API. The secret itself is shown once and never stored."""

    name = models.CharField(max_length=LONGEST_NAME)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Of the secret, to tell tokens of one name apart.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def with_secret(cls, secret: str) -> "ApiToken | None":
        return cls.objects.filter(digest=digest_of(secret)).first()
