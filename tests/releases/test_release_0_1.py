"""What release 0.1 stored opens whole, and can be worked on."""

import pytest
from django.conf import global_settings

from scorekeeper.models import ClubGame, HouseRules, Organiser, Season
from tests.api.bot import Bot
from tests.ci import IN_CI, ci_only, in_ci
from tests.databases import needs_sqlite
from tests.releases import frozen
from tests.releases.frozen import KEPT, RECORDS, check, id_of

# Outside CI every sheet is read, but only some are edited.
EVERY = in_ci(2, 8)


@needs_sqlite
@pytest.mark.parametrize(
    # The two hold the same rows, so they share the slower edits.
    ("bring_in", "edited"),
    [
        (frozen.open_database, KEPT[::EVERY]),
        pytest.param(frozen.restore_backup, KEPT[1::EVERY], marks=ci_only),
    ],
    ids=["database", "backup"],
)
def test_a_stored_club_is_unchanged_and_its_logs_can_be_undone(bring_in, edited, folder, client, settings):
    bring_in(folder)
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    assert Organiser.objects.get().check_password("a full house")
    client.force_login(Organiser.objects.get())
    bot = Bot.with_token()
    for record in RECORDS:
        check(bot, record, record["sheet"])
        if not record["sheet"]:
            client.post(f"/sessions/{id_of(record)}/restore/")
            check(bot, record, record["restored"])
    frozen.undo_each(client, bot, edited)
    frozen.correct_each(bot, edited)
    move(edited, folder)


def test_an_exported_club_is_unchanged(folder):
    frozen.import_export(folder)
    bot = Bot.with_token()
    for record in KEPT:
        check(bot, record, record["sheet"])
    frozen.correct_each(bot, edited := in_ci(KEPT, KEPT[2::EVERY]))
    if IN_CI:
        move(edited, folder)


def move(edited, folder):
    frozen.move_by_export(folder)
    bot = Bot.with_token()
    for record in KEPT:
        check(bot, record, frozen.corrected(record) if record in edited else record["sheet"])
    assert (ClubGame.objects.count(), HouseRules.objects.count(), Season.objects.count()) == (11, 4, 1)
