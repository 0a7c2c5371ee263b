"""An issue's concerns, and the model's suggestions for the excerpts that are in none."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from annotator.models import Concern, Docket, Excerpt
from annotator.selectors.excerpts import Quote, Served, claims_served, quotes, tally, unplaced
from annotator.selectors.passages import IDS_PER_QUERY

# So many of a group's excerpts are quoted before a writer asks for all of them.
SHOWN = 6


class Shown(NamedTuple):
    quote: Quote
    served: Served | None


@dataclass
class Suggestion:
    """Excerpts that make one point, the most representative first."""

    ids: list[int]
    # The concern that they are offered to, or None for a new one.
    concern: int | None


class Summary(NamedTuple):
    suggestion: Suggestion
    shown: list[Shown]
    texts: int
    submissions: int


def suggestions_for(docket: Docket, issue: int) -> list[Suggestion]:
    """Offers first, and then the largest. An excerpt that no job has seen yet stands alone."""
    members: dict[tuple[int | None, int | None], list[int]] = defaultdict(list)
    weight: dict[tuple[int | None, int | None], int] = defaultdict(int)
    waiting = unplaced(docket).filter(issue=issue).values_list("pk", "offered", "group", "texts")
    for pk, offered, group, texts in waiting:
        key = (offered, None if offered else group or pk)
        members[key].insert(0 if pk == group else len(members[key]), pk)
        weight[key] += texts
    order = sorted(members, key=lambda key: (not key[0], -weight[key], members[key][0]))
    return [Suggestion(members[key], key[0]) for key in order]


def shown(docket: Docket, excerpts: Sequence[Excerpt]) -> dict[int, Shown]:
    """By excerpt id."""
    quoted = quotes(docket, excerpts)
    served = claims_served(docket, quoted)
    return {q.excerpt.pk: Shown(q, served.get(q.excerpt.pk)) for q in quoted}


def quotations_of(docket: Docket, concerns: Sequence[Concern]) -> dict[int, Shown]:
    """By concern id."""
    found = shown(
        docket, list(Excerpt.objects.filter(pk__in=[c.quotation_id or 0 for c in concerns]))
    )
    return {c.pk: found[c.quotation_id] for c in concerns if c.quotation_id in found}


def summarised(docket: Docket, suggestions: Sequence[Suggestion]) -> list[Summary]:
    ids, packed = [pk for each in suggestions for pk in each.ids], {}
    for start in range(0, len(ids), IDS_PER_QUERY):
        rows = Excerpt.objects.filter(pk__in=ids[start : start + IDS_PER_QUERY])
        for pk, texts, comments in rows.values_list("pk", "packed_texts", "packed_comments"):
            packed[pk] = (texts, comments)
    first = [pk for each in suggestions for pk in each.ids[:SHOWN]]
    found = shown(docket, list(Excerpt.objects.filter(pk__in=first)))
    return [
        Summary(
            each,
            [found[pk] for pk in each.ids[:SHOWN] if pk in found],
            *tally(packed[pk] for pk in each.ids),
        )
        for each in suggestions
    ]
