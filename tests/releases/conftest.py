import pytest

from tests.services.test_ratings import wait_for_replays


@pytest.fixture(autouse=True)
def folder(transactional_db, settings, tmp_path):
    """For the backups that an upgrade takes."""
    settings.DATA_FOLDER = tmp_path
    yield tmp_path
    wait_for_replays()
