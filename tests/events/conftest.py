import json
from functools import cache

import pytest

from tests.exchange.full_club import another_club, exported, fill


@pytest.fixture
def own_backups(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path


@cache
def _full_export():
    with another_club():
        fill()
        return exported()


@pytest.fixture
def document():
    return json.loads(_full_export())
