from datetime import datetime

import pytest
from django.utils import timezone

from scorekeeper.models import Organiser


@pytest.fixture
def organiser(client, db):
    """A test client that is signed in."""
    client.force_login(Organiser.objects.create_user("organiser", password="a full house"))
    return client


@pytest.fixture
def clock(monkeypatch):
    """Sets the time, given in ISO format with its offset."""
    return lambda moment: monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(moment))
