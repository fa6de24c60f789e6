"""History lists undated games last. PostgreSQL needs indexes that say so, which SQLite cannot declare."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

LATEST_FIRST = 'played_on DESC NULLS LAST, "order" DESC'
INDEXES = {"latest_first": LATEST_FIRST, "latest_first_by_game": f"game_slug, {LATEST_FIRST}"}


def add_indexes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        for name, columns in INDEXES.items():
            editor.execute(f"CREATE INDEX IF NOT EXISTS {name} ON scorekeeper_gamesession ({columns})")


class Migration(migrations.Migration):
    dependencies = [("scorekeeper", "0001_initial")]
    operations = [migrations.RunPython(add_indexes, migrations.RunPython.noop)]
