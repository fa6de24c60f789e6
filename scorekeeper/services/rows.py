"""Writing rows by the thousand. `bulk_create` spends ten times as long on its SQL as the database does."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

T = TypeVar("T")
# Every database driver takes these as they are.
PLAIN = (models.IntegerField, models.FloatField, models.CharField, models.BooleanField, models.ForeignKey)


def columns_of(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if not field.primary_key]


def insert(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, quote = [by_name[name] for name in columns], connection.ops.quote_name
    converted = [(index, field) for index, field in enumerate(fields) if not isinstance(field, PLAIN)]

    # Rows that share a JSON value convert it once. Holding the value keeps its id from being reused.
    done: dict[tuple[int, int], tuple[Any, Any]] = {}

    def prepared(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for index, field in converted:
            if (key := (index, id(values[index]))) not in done:
                done[key] = values[index], field.get_db_prep_save(values[index], connection)
            values[index] = done[key][1]
        return values

    names, slots = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    if values := [prepared(row) for row in rows]:
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})", values
            )


def batches(items: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
