import shutil

import pytest

from tests.ci import IN_CI
from tests.commands.running import serving
from tests.databases import SERVER, copy_database


@pytest.fixture(scope="session")
def served_once(tmp_path_factory):
    with serving(folder := tmp_path_factory.mktemp("served")):
        pass
    return folder


@pytest.fixture
def empty_club(served_once, tmp_path):
    """Makes the data folder of a club that is already migrated and has its static files collected."""

    def make(name):
        folder = shutil.copytree(served_once, tmp_path / name)
        if SERVER:
            copy_database(served_once, folder)
        return folder

    return make


@pytest.fixture
def data(empty_club):
    return empty_club("data")


@pytest.fixture
def new(empty_club, tmp_path):
    """For a second club. In CI it is a folder that does not exist yet, which takes seconds to set up."""
    return tmp_path / "new" if IN_CI else empty_club("new")
