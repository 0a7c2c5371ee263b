"""The runs of neighbouring sentences that people have coded with one issue."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from annotator.models import Codebook, Docket
from annotator.models.dockets import row_of
from annotator.models.text import body_of
from annotator.selectors.coding import Coding

COMMENTS_PER_READ = 5_000


@dataclass
class Senders:
    comments: list[int] = field(default_factory=list)
    # The first comment of each distinct text.
    texts: set[int] = field(default_factory=set)


def coded_runs(codebook: Codebook) -> dict[tuple[int, tuple[int, ...]], Senders]:
    """By issue and wordings. A prediction makes no excerpt, and joins none."""
    coding = Coding(codebook)
    concordance = coding.concordance
    coded = np.zeros(len(concordance), bool)
    coded[[s.wording for s in coding.labels if s.issues and s.wording < len(coded)]] = True
    rows = np.unique(concordance.comments_having(coded))
    excepted = {comment for _, comment in coding.overrides}

    first: dict[bytes, int] = {}
    twins: dict[tuple[bytes, int | None], list[int]] = defaultdict(list)
    for row, layout in _layouts(codebook.docket, set(rows.tolist())):
        letter = body_of(layout)["wording"].tobytes()
        first.setdefault(letter, row)
        twins[letter, row if row in excepted else None].append(row)

    found: dict[tuple[int, tuple[int, ...]], Senders] = defaultdict(Senders)
    for (letter, _), comments in twins.items():
        wordings = np.frombuffer(letter, "<i4")
        runs: dict[int, list[list[int]]] = defaultdict(list)
        latest: dict[int, int] = {}
        for at in np.flatnonzero(coded.take(wordings, mode="clip")).tolist():
            wording = int(wordings[at])
            label = coding.overrides.get((wording, comments[0])) or coding.general.get(wording)
            for issue in label.issues if label else ():
                if latest.get(issue) != at - 1:
                    runs[issue].append([])
                runs[issue][-1].append(wording)
                latest[issue] = at
        for key in {(issue, tuple(run)) for issue, each in runs.items() for run in each}:
            found[key].comments += comments
            found[key].texts.add(first[letter])
    return found


def _layouts(docket: Docket, rows: set[int]) -> Iterator[tuple[int, bytes | memoryview]]:
    ordered = sorted(map(docket.id_of, rows))
    for start in range(0, len(ordered), COMMENTS_PER_READ):
        comments = docket.comment_set.filter(pk__in=ordered[start : start + COMMENTS_PER_READ])
        for pk, layout in comments.order_by("pk").values_list("pk", "layout"):
            yield row_of(pk), layout
