import gc
import os
import sys
from datetime import datetime

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.db.models.signals import post_migrate
from django.utils import timezone, translation

from scorekeeper.models import Organiser

# A test that runs a command has no database fixture, but a folder for the club's data.
DATABASE_FIXTURES = {"db", "transactional_db", "live_server", "tmp_path", "tmp_path_factory"}

# Without stored bytecode, each worker would compile every test and rewrite its asserts again.
sys.dont_write_bytecode = False
# By default, nearly a tenth of the time goes into looking for garbage.
gc.set_threshold(50_000)


def pytest_configure():
    # Django would write these rows again after each test that empties the database. Nothing reads them.
    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since browser tests spend part of their time waiting."""
    return min((os.cpu_count() or 1) + 1, 8)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Browser tests go first, so that other tests can use the cores while they wait."""
    _mark_for_postgresql(items)
    yield
    items.sort(key=lambda item: "chromium" not in item.fixturenames)


def _mark_for_postgresql(items):
    """Browser tests are about the scripts, unless they say otherwise."""
    for item in items:
        has_database = DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db")
        if has_database and "chromium" not in item.fixturenames:
            item.add_marker("database")


def pytest_collection_finish():
    # Otherwise the garbage collector keeps walking through thousands of collected tests.
    gc.freeze()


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
