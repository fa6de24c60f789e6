from datetime import datetime

import pytest
from django.utils import timezone, translation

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


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active in the thread."""
    translation.deactivate()
