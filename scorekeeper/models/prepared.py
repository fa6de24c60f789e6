"""Django takes several times longer to build a small query's SQL than the database takes to answer it."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cache
from inspect import signature
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

Row = TypeVar("Row")


@dataclass(frozen=True)
class _Slot:
    number: int


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Builds the SQL once and runs it afresh each time. The arguments are ids and texts to filter by."""

    @cache
    def built(vendor: str) -> tuple[QuerySet[Any, Row], Any, str, tuple[Any, ...]]:
        slots: list[Any] = [_Slot(number) for number in range(len(signature(build).parameters))]
        queryset = build(*(RawSQL("%s", [slot]) for slot in slots))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *compiler.as_sql()

    def run(*values: int | str) -> list[Row]:
        if any(isinstance(value, int) and abs(value) >= 2**63 for value in values):
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        queryset, compiler, sql, slots = built(connection.vendor)
        parameters = [values[each.number] if isinstance(each, _Slot) else each for each in slots]
        queryset, compiler = queryset.all(), copy(compiler)
        vars(compiler).update(connection=connection, as_sql=lambda: (sql, parameters))
        vars(queryset.query).update(get_compiler=lambda *args, **kwargs: compiler)
        return list(queryset)

    return run
