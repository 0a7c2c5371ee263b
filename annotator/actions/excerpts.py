"""Keeping a docket's excerpts in step with its labels and comments."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from django.db import transaction

from annotator.actions.concerns import recount
from annotator.actions.dockets import lock_docket
from annotator.actions.jobs import enqueue
from annotator.actions.responses import reopen
from annotator.models import Concern, Docket, Excerpt, Job, Waiver
from annotator.models.text import digest_of
from annotator.selectors.coded_runs import Senders, coded_runs
from annotator.selectors.concordance import concordance_of
from annotator.selectors.excerpts import excerpt_basis
from annotator.selectors.outline import codebook_of, redirects

# Up to this size, a page makes the excerpts itself sooner than a worker would start to.
SENTENCES_AT_ONCE = 200_000
COUNTED = ("live", "packed_comments", "packed_texts", "submissions", "texts")

# Where a writer put an excerpt: a concern's id, or the reason for setting it aside.
Decision = tuple[int | None, str]


def want_excerpts(docket: Docket) -> bool:
    """For a page. False if they are out of date, and a worker has been asked."""
    if docket.excerpt_basis == excerpt_basis(codebook_of(docket)):
        return True
    if len(concordance_of(docket).comments) <= SENTENCES_AT_ONCE:
        refresh_excerpts(docket)
        return True
    if not docket.jobs.filter(kind=Job.Kind.SUGGEST, finished_at=None).exists():
        enqueue(Job.Kind.SUGGEST, docket.pk, docket.pk)
    return False


def refresh_excerpts(docket: Docket, suggest: bool = True) -> None:
    """When this returns, the excerpts reflect every label that was there when it was called."""
    while True:
        docket.refresh_from_db(fields=["excerpt_basis"])
        codebook, before = codebook_of(docket), docket.excerpt_basis
        if (basis := excerpt_basis(codebook)) == before:
            return
        runs = coded_runs(codebook)
        with transaction.atomic():
            lock_docket(docket)
            # If someone else refreshed them meanwhile, theirs may be the newer.
            if Docket.objects.filter(pk=docket.pk, excerpt_basis=before).update(
                excerpt_basis=basis
            ):
                docket.excerpt_basis = basis
                _store(docket, runs, redirects(codebook))
                if suggest:
                    enqueue(Job.Kind.SUGGEST, docket.pk, docket.pk)
                return


def _store(
    docket: Docket, runs: dict[tuple[int, tuple[int, ...]], Senders], moved: dict[int, int | None]
) -> None:
    for old, now in moved.items():
        if now:
            docket.concerns.filter(issue=old).update(issue=now)
    stored = {(e.issue_id, tuple(e.wordings)): e for e in docket.excerpts.order_by("live", "pk")}
    homes = dict(docket.concerns.values_list("pk", "issue_id"))
    decided = _decisions(stored.values(), moved)
    raised = _commenters(stored.values())

    new, changed = list[Excerpt](), list[Excerpt]()
    for key, excerpt in stored.items():
        if excerpt.live and key not in runs:
            excerpt.live = False
            changed.append(excerpt)
    for (issue, wordings), senders in runs.items():
        comments, texts = (_packed(rows) for rows in (senders.comments, senders.texts))
        excerpt = stored.get((issue, wordings)) or Excerpt(
            docket=docket, issue_id=issue, digest=digest_of(wordings), wordings=list(wordings)
        )
        if excerpt.pk and excerpt.live and bytes(excerpt.packed_comments) == comments:
            continue
        if not excerpt.pk or not excerpt.live:
            # Part of what a writer has placed goes where that went. Anything new is asked about.
            earlier = {decided.get((issue, wording), (None, "")) for wording in wordings}
            excerpt.concern_id, excerpt.set_aside = (
                earlier.pop() if len(earlier) == 1 else (None, "")
            )
            excerpt.group = excerpt.offered_id = None
            # A merge of issues was undone, and the concern stayed with the other issue.
            if excerpt.concern_id and homes[excerpt.concern_id] != issue:
                excerpt.concern_id = None
        excerpt.live, excerpt.packed_comments, excerpt.packed_texts = True, comments, texts
        excerpt.submissions, excerpt.texts = len(senders.comments), len(senders.texts)
        (changed if excerpt.pk else new).append(excerpt)

    fields = (*COUNTED, "concern_id", "set_aside", "group", "offered_id")
    for excerpt in changed:
        Excerpt.objects.filter(pk=excerpt.pk).update(**{f: getattr(excerpt, f) for f in fields})
    Excerpt.objects.bulk_create(new, batch_size=500)
    signed = docket.waivers.filter(kind=Waiver.Kind.EXCERPT)
    lapsed = {e.pk for e in changed} & set(signed.values_list("subject", flat=True))
    signed.filter(subject__in=lapsed).delete()

    now_raised = _commenters([*stored.values(), *new])
    for concern in Concern.objects.filter(pk__in={e.concern_id or 0 for e in (*changed, *new)}):
        recount(concern)
        if late := len(now_raised[concern.pk] - raised[concern.pk]):
            comments_raise = "comment raises" if late == 1 else "comments raise"
            reopen(None, concern, f"{late:,} more {comments_raise} this concern.")


def _packed(rows: Iterable[int]) -> bytes:
    return np.sort(np.fromiter(rows, "<i4")).tobytes()


def _decisions(
    excerpts: Iterable[Excerpt], moved: dict[int, int | None]
) -> dict[tuple[int | None, int], Decision]:
    """By issue and wording. Given in order of precedence, the last decides."""
    return {
        (moved.get(e.issue_id, e.issue_id), wording): (e.concern_id, e.set_aside)
        for e in excerpts
        if e.concern_id or e.set_aside
        for wording in e.wordings
    }


def _commenters(excerpts: Iterable[Excerpt]) -> dict[int, set[int]]:
    found: dict[int, set[int]] = defaultdict(set)
    for excerpt in excerpts:
        if excerpt.live and excerpt.concern_id:
            found[excerpt.concern_id].update(excerpt.comments.tolist())
    return found
