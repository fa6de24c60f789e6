"""Django takes several times longer to build a small query's SQL than the database takes to answer it."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

Row = TypeVar("Row")


@dataclass(frozen=True)
class _Slot:
    number: int


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Builds the SQL once, and asks the database afresh each time.

    `build` may only filter by its arguments: ids, texts, or lists of ids that a row must be among.
    """

    @lru_cache(maxsize=8)
    def built(vendor: str, sizes: tuple[int, ...]) -> tuple[QuerySet[Any, Row], Any, str, Sequence[Any]]:
        slots: Any = map(_Slot, count())
        queryset = build(*(RawSQL(", ".join(["%s"] * size), list(islice(slots, size))) for size in sizes))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([each[0] for each in compiler.select[: compiler.col_count]])
        vars(compiler).update(get_converters=lambda columns: converters)
        return queryset, compiler, sql, parameters

    def run(*arguments: int | str | list[int]) -> list[Row]:
        lists = [each if isinstance(each, list) else [each] for each in arguments]
        values = [value for each in lists for value in each]
        if not all(lists) or any(isinstance(value, int) and abs(value) >= 2**63 for value in values):
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        queryset, compiler, sql, slots = built(connection.vendor, tuple(map(len, lists)))
        parameters = [values[each.number] if isinstance(each, _Slot) else each for each in slots]
        queryset, compiler = queryset.all(), copy(compiler)
        vars(compiler).update(connection=connection, as_sql=lambda: (sql, parameters))
        vars(queryset.query).update(get_compiler=lambda *args, **kwargs: compiler)
        return list(queryset)

    return run
