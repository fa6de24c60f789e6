import pytest

from tests.api.bot import Bot


@pytest.fixture
def bot(db):
    return Bot.with_token()
