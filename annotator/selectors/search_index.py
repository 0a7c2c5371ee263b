"""The database's full-text index of wordings, which migration 0002 makes."""

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from annotator.models import Docket
from annotator.selectors.search_query import Term

# One string comes back, since a million rows would each cost a tuple.
_SQLITE = """
    SELECT group_concat(rowid - %s) FROM wording_search
    WHERE wording_search MATCH %s AND rowid >= %s AND rowid < %s
"""
# The subquery hides a word's many forms from the planner, which would give up the index.
_POSTGRESQL = """
    SELECT string_agg((id - %s)::text, ',') FROM annotator_wording
    WHERE words @@ (SELECT to_tsquery('simple', %s)) AND id >= %s AND id < %s
"""


def wordings_with(docket: Docket, term: Term, size: int) -> NDArray[np.bool_]:
    """For each of the docket's first `size` wordings, whether it has the term."""
    if connection.vendor == "postgresql":
        sql = _POSTGRESQL
        query = " | ".join(" <-> ".join(f"'{word}'" for word in words) for words in term.phrases)
    else:
        sql, query = _SQLITE, " OR ".join(f'"{" ".join(words)}"' for words in term.phrases)
    first = docket.id_of(0)
    with connection.cursor() as cursor:
        cursor.execute(sql, [first, query, first, first + size])
        [rows] = cursor.fetchone()
    found = np.zeros(size, np.bool_)
    if rows:
        found[np.fromstring(rows, np.int64, sep=",")] = True
    return found
