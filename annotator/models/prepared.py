"""Queries compiled once. On the labelling path, building SQL costs more than running it."""

from collections.abc import Callable
from functools import cache
from typing import Any, ParamSpec, TypeVar

from django.db import connection
from django.db.models import QuerySet
from django.db.models.query import ModelIterable

P = ParamSpec("P")
Row = TypeVar("Row")

_MARKERS = range(1_999_999_990, 2_000_000_000)


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Decorates a function of positional ints and strs that only passes them to exact lookups.

    It may return whole models, or a `values_list` of ints and strs."""

    @cache
    def compiled(types: tuple[type, ...]) -> tuple[Any, str, tuple[object, ...], list[object]]:
        markers = [kind(marker) for kind, marker in zip(types, _MARKERS, strict=False)]
        queryset = build(*markers)  # type: ignore[call-arg]
        sql, parameters = queryset.query.sql_with_params()
        assert set(markers) <= set(parameters), "An argument did not reach the SQL unchanged."
        model = queryset.model if queryset._iterable_class is ModelIterable else None
        return model, sql, parameters, markers

    def run(*arguments: P.args, **_: P.kwargs) -> list[Row]:
        model, sql, template, markers = compiled(tuple(map(type, arguments)))
        values = dict(zip(markers, arguments, strict=True))
        parameters: list[Any] = [values.get(parameter, parameter) for parameter in template]
        if model:
            return list(model.objects.raw(sql, parameters))
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            return list(cursor.fetchall())

    return run
