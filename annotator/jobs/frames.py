"""The job that merges frames and requests over a docket (Kwon et al. 2006, figure 4)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from django.db import transaction

from analysis.frames.grouping import group_requests
from analysis.frames.types import Request
from annotator.jobs.run import Run
from annotator.models import Docket, Framing, MergedFrame, RequestGroup
from annotator.models.dockets import row_of
from annotator.selectors.concordance import concordance_of
from annotator.selectors.texts import texts_of
from learning.encoder import DIMENSIONS

FILLERS, ROLES, NAMES = 8, 6, 4
FILLER_CHARACTERS = 160
# Past this many distinct fillers of a role, only those already seen are counted.
COUNTED_FILLERS = 2_000
QUOTED = 500
WORDINGS_PER_READ = 10_000


class _Reach:
    """In how many distinct texts, and submissions, any of some wordings occurs."""

    def __init__(self, docket: Docket) -> None:
        self.concordance, self.text = concordance_of(docket), texts_of(docket).text

    def __call__(self, wordings: Iterable[int]) -> dict[str, Any]:
        rows = np.array(sorted(set(wordings)))
        sizes = self.concordance.sentences[rows]
        places = np.repeat(self.concordance.ends[rows] - np.cumsum(sizes), sizes) + np.arange(
            sizes.sum()
        )
        comments = np.unique(self.concordance.comments[places])
        return {
            "texts": len(np.unique(self.text[comments[comments < len(self.text)]])),
            "submissions": len(comments),
            "wordings": rows[np.argsort(-self.concordance.spread[rows], kind="stable")][
                :QUOTED
            ].tolist(),
        }


def run_merging(run: Run) -> None:
    docket = run.job.docket
    run.report("Merging frames")
    reach = _Reach(docket)
    wordings: dict[str, list[int]] = defaultdict(list)
    verbs: dict[str, Counter[str]] = defaultdict(Counter)
    roles: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    requests: list[tuple[int, Request]] = []
    vectors = bytearray()
    for row, text, frames, asked, encoded in _framings(docket, reach):
        for name, lemma, _, _, negated, elements in frames:
            wordings[name].append(row)
            verbs[name][f"not {lemma}" if negated else lemma] += 1
            for role, start, end in elements:
                filler, seen = " ".join(text[start:end].split()), roles[name][role]
                if len(filler) <= FILLER_CHARACTERS and (
                    len(seen) < COUNTED_FILLERS or filler in seen
                ):
                    seen[filler] += 1
        requests += [(row, Request(*request)) for request in asked]
        vectors += encoded

    merged = [
        MergedFrame(
            docket=docket,
            name=name,
            verbs=_commonest(verbs[name].elements(), FILLERS),
            roles=_roles(roles[name]),
            **reach(rows),
        )
        for name, rows in wordings.items()
    ]
    groups = list(_groups(docket, requests, vectors, reach))
    for ranked in (merged, groups):
        for rank, each in enumerate(sorted(ranked, key=lambda m: (-m.texts, -m.submissions))):
            each.rank = rank
    with transaction.atomic():
        docket.mergedframes.all().delete()
        docket.requestgroups.all().delete()
        MergedFrame.objects.bulk_create(merged)
        RequestGroup.objects.bulk_create(groups)


def _framings(docket: Docket, reach: _Reach) -> Iterator[tuple[int, str, Any, Any, bytes]]:
    first = reach.concordance.first
    for start in range(0, len(first), WORDINGS_PER_READ):
        last = min(start + WORDINGS_PER_READ, len(first)) - 1
        found = Framing.objects.filter(wording__id__range=(docket.id_of(start), docket.id_of(last)))
        for pk, text, frames, requests, vectors in found.order_by("pk").values_list(
            "pk", "wording__text", "frames", "requests", "vectors"
        ):
            if first[row_of(pk)] >= 0:
                yield row_of(pk), text, frames, requests, bytes(vectors)


def _commonest(words: Iterable[str], count: int) -> list[str]:
    """In the spelling that came first."""
    spelling: dict[str, str] = {}
    counts = Counter(spelling.setdefault(word.casefold(), word) for word in words if word)
    return [word for word, _ in counts.most_common(count)]


def _roles(roles: dict[str, Counter[str]]) -> list[tuple[str, list[str]]]:
    commonest = sorted(roles, key=lambda role: -roles[role].total())[:ROLES]
    return [
        (role, _commonest(roles[role].elements(), FILLERS)) for role in commonest if roles[role]
    ]


def _groups(
    docket: Docket, requests: list[tuple[int, Request]], vectors: bytearray, reach: _Reach
) -> Iterator[RequestGroup]:
    if not requests:
        return
    table = np.frombuffer(vectors, "<f2").reshape(-1, DIMENSIONS)
    leaders = group_requests(
        [request.action for _, request in requests],
        [request.negated for _, request in requests],
        reach.concordance.spread[[row for row, _ in requests]].tolist(),
        # Those that were read before the encoder came have no vector.
        table.astype(np.float32) if len(table) == len(requests) else None,
    )
    members: dict[int, list[tuple[int, Request]]] = defaultdict(list)
    for leader, each in zip(leaders.tolist(), requests, strict=True):
        members[leader].append(each)
    for leader, group in members.items():
        yield RequestGroup(
            docket=docket,
            action=requests[leader][1].action,
            negated=requests[leader][1].negated,
            speakers=_commonest((request.speaker for _, request in group), NAMES),
            addressees=_commonest((request.addressee for _, request in group), NAMES),
            **reach(row for row, _ in group),
        )
