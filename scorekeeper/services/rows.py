"""Writing rows by the thousand. `bulk_create` spends ten times as long on its SQL as the database does."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

T = TypeVar("T")
# Every database driver takes these as they are.
PLAIN = (models.IntegerField, models.FloatField, models.CharField, models.BooleanField, models.ForeignKey)


def columns_of(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if not field.primary_key]


def insert(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    insert_packed(model, columns, map(packer(model, columns), rows))


def packer(model: type[models.Model], columns: Sequence[str]) -> Callable[[Sequence[Any]], list[Any]]:
    """Turns the values of these columns into what the database takes as it is."""
    connection, fields = connections[DEFAULT_DB_ALIAS], {each.attname: each for each in model._meta.fields}
    converted = [(at, fields[name]) for at, name in enumerate(columns) if not isinstance(fields[name], PLAIN)]

    def packed(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for at, field in converted:
            if (value := values[at]) is not None:
                # On PostgreSQL the field would put off writing its JSON until the row is inserted.
                is_json = isinstance(field, models.JSONField)
                values[at] = json.dumps(value) if is_json else field.get_db_prep_save(value, connection)
        return values

    return packed


def insert_packed(model: type[models.Model], columns: Sequence[str], rows: Iterable[list[Any]]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    names, slots = ", ".join(map(connection.ops.quote_name, columns)), ", ".join(["%s"] * len(columns))
    if values := list(rows):
        with connection.cursor() as cursor:
            cursor.executemany(f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({slots})", values)


def batches(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
