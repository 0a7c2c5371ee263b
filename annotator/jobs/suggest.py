"""The job that offers new excerpts to the concerns that exist, and groups the rest."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from django.db import transaction
from scipy.sparse import csr_matrix

from analysis.clustering import cluster, word_vectors
from analysis.opinions.types import Stance
from analysis.opinions.words import stems
from annotator.actions.excerpts import refresh_excerpts
from annotator.jobs.run import Run
from annotator.jobs.training import Corpus
from annotator.models import Docket, Excerpt
from annotator.selectors.excerpts import claims_served, live_excerpts, quotes
from annotator.selectors.passages import wording_texts
from learning.rows import blocks
from learning.space import to_unit_length
from learning.types import Floats

# The least cosine between excerpts that make one point: of their vectors, and of their words.
SAME_POINT, SAME_WORDS = 0.55, 0.4
# The middle of a concern is somewhat like anything under its issue.
BROADER = 0.08
# Of each concern's excerpts, so many stand for it.
EXAMPLES = 50


def run_suggesting(run: Run) -> None:
    docket = run.job.docket
    run.report("Gathering excerpts")
    refresh_excerpts(docket, suggest=False)
    excerpts = list(live_excerpts(docket).filter(set_aside=""))
    waiting = [excerpt for excerpt in excerpts if not excerpt.concern_id]
    if not waiting:
        return
    run.report("Suggesting concerns")
    corpus = Corpus(docket)
    least = SAME_POINT if corpus.can_encode else SAME_WORDS
    vectors = dict(zip((e.pk for e in excerpts), _vectors(corpus, excerpts), strict=True))
    sides, before = _sides(docket, waiting), {e.pk: (e.offered_id, e.group) for e in waiting}
    by_issue: dict[int, list[Excerpt]] = defaultdict(list)
    for excerpt in excerpts:
        by_issue[excerpt.issue_id].append(excerpt)
    for each in by_issue.values():
        _group(_offer(each, vectors, least), vectors, sides, least)
    changes: dict[tuple[int | None, int | None], list[int]] = defaultdict(list)
    for excerpt in waiting:
        if (now := (excerpt.offered_id, excerpt.group)) != before[excerpt.pk]:
            changes[now].append(excerpt.pk)
    entries = list(changes.items())
    for block in blocks(len(entries), 200):
        with transaction.atomic():
            concerns = set(docket.concerns.values_list("pk", flat=True))
            for (offered, group), ids in entries[block]:
                if offered is None or offered in concerns:
                    Excerpt.objects.filter(pk__in=ids).update(offered=offered, group=group)


def _vectors(corpus: Corpus, excerpts: Sequence[Excerpt]) -> Floats:
    rows, at = np.unique([row for e in excerpts for row in e.wordings], return_inverse=True)
    texts = wording_texts(corpus.docket, rows)
    table = (
        corpus.vectors(rows, texts) if corpus.can_encode else word_vectors(list(map(stems, texts)))
    )
    starts = np.cumsum([0, *(len(excerpt.wordings) for excerpt in excerpts)])
    return to_unit_length(
        csr_matrix((np.ones(len(at), np.float32), at, starts)) @ table.astype(np.float32)
    )


def _sides(docket: Docket, excerpts: Sequence[Excerpt]) -> dict[int, Stance]:
    return {
        pk: served.position.stance
        for block in blocks(len(excerpts), 500)
        for pk, served in claims_served(docket, quotes(docket, excerpts[block])).items()
        if served.position.stance in (Stance.SUPPORT, Stance.OPPOSE)
        and (served.position.confidence or 1) >= 0.7
    }


def _offer(excerpts: Sequence[Excerpt], vectors: dict[int, Floats], least: float) -> list[Excerpt]:
    """Returns those that no concern fits."""
    placed: dict[int, list[Excerpt]] = defaultdict(list)
    for excerpt in excerpts:
        if excerpt.concern_id:
            placed[excerpt.concern_id].append(excerpt)
    waiting = [excerpt for excerpt in excerpts if not excerpt.concern_id]
    sharing = {row: pk for pk, each in placed.items() for e in each for row in e.wordings}
    sums = [sum(vectors[e.pk] for e in each[:EXAMPLES]) for each in placed.values()]
    centres, ids = to_unit_length(np.array(sums, np.float32)) if sums else None, list(placed)
    for excerpt in waiting:
        excerpt.group = None
        excerpt.offered_id = next((sharing[w] for w in excerpt.wordings if w in sharing), None)
        if centres is not None and not excerpt.offered_id:
            cosines = centres @ vectors[excerpt.pk]
            excerpt.offered_id = ids[cosines.argmax()] if cosines.max() >= least + BROADER else None
    return [excerpt for excerpt in waiting if not excerpt.offered_id]


def _group(
    excerpts: list[Excerpt], vectors: dict[int, Floats], sides: dict[int, Stance], least: float
) -> None:
    """Those for the rule and those against never make one point. The undecided go with the most."""
    counts = Counter(sides[e.pk] for e in excerpts if e.pk in sides)
    most = counts.most_common(1)[0][0] if counts else Stance.OPPOSE
    for side in (Stance.SUPPORT, Stance.OPPOSE):
        if members := [e for e in excerpts if sides.get(e.pk, most) == side]:
            table = np.array([vectors[e.pk] for e in members])
            leaders = cluster(table, np.sqrt([e.texts for e in members]), least)
            for excerpt, leader in zip(members, leaders.tolist(), strict=True):
                excerpt.group = members[leader].pk
