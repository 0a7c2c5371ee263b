"""Dates in any spelling. Whether 01/02/2024 is in January is decided for a whole file."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from dateutil import parser

from annotator.errors import InputError

MONTH_FIRST, DAY_FIRST = "month-first", "day-first"

_NUMERIC = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-]\d{2,4}\b")
_SERIAL = re.compile(r"[2-6]\d{4}(\.\d+)?")
_SERIAL_EPOCH = date(1899, 12, 30).toordinal()


def date_order(cells: Iterable[tuple[int, str]]) -> str:
    """The order that these numbered cells prove. Raises if it matters and they do not."""
    proof: dict[str, tuple[int, str]] = {}
    doubt = None
    for row, cell in cells:
        if match := _NUMERIC.match(cell):
            first, second = int(match[1]), int(match[2])
            if first <= 12 < second <= 31:
                proof.setdefault(MONTH_FIRST, (row, cell))
            elif second <= 12 < first <= 31:
                proof.setdefault(DAY_FIRST, (row, cell))
            elif first != second and max(first, second) <= 12:
                doubt = doubt or (row, cell)
    if doubt and len(proof) != 1:
        raise InputError(
            f"The date “{doubt[1][:40]}” in row {doubt[0]} could have the month or the day first. "
            f"Choose the date order ({MONTH_FIRST} or {DAY_FIRST}; --dates on the command line)."
        )
    return next(iter(proof), MONTH_FIRST)


@lru_cache(maxsize=4096)
def parse_date(cell: str, order: str) -> date:
    """The day as it is written, whatever the time zone. Raises ValueError for no whole date."""
    if _SERIAL.fullmatch(cell):
        return date.fromordinal(_SERIAL_EPOCH + int(float(cell)))
    try:
        return datetime.fromisoformat(cell).date()
    except ValueError:
        day_first = order == DAY_FIRST and bool(_NUMERIC.match(cell))
    try:
        # dateutil fills a missing day, month or year from the default; two defaults show it.
        one, other = (
            parser.parse(cell[:100], default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except ArithmeticError as error:
        raise ValueError(cell) from error
    if one != other:
        raise ValueError(cell)
    return one
