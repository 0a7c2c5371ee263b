"""Removes what a deleted docket held. Each run goes on from whatever is left."""

import time
from collections.abc import Iterator
from typing import Any

from django.db.models import Model, QuerySet

from annotator import models
from annotator.actions.dockets import cancel_jobs
from annotator.actions.jobs import enqueue
from annotator.jobs.pacing import erase, steps
from annotator.jobs.run import Run
from annotator.jobs.tidy import docket_folders, remove, remove_unused_uploads
from annotator.models import Docket, Job
from annotator.models.dockets import LAST_ROW

# After this long, the imports of other dockets get their turn in the lane.
TURN_SECONDS = 5
WAIT_SECONDS = 1

# These keys go round in circles, and so are emptied first.
CIRCULAR: dict[type[Model], tuple[str, ...]] = {
    models.Tree: ("version",),
    models.Concern: ("quotation",),
    models.Judgement: ("supersedes",),
    models.Issue: ("parent", "merged_into"),
}
# Each table before those that it refers to, with its way to the docket. "pk" and "comment"
# stand for an id that has the docket's in its high bits, which spares a join.
TABLES: dict[type[Model], str] = {
    models.AuditEvent: "docket",
    **dict.fromkeys([models.Label, models.Judgement, models.Query], "codebook__docket"),
    **dict.fromkeys([models.Batch, models.Round], "codebook__docket"),
    **dict.fromkeys([models.MissAudit, models.Group], "codebook__docket"),
    models.ResponseEvent: "response__docket",
    **dict.fromkeys([models.Excerpt, models.Concern, models.Response, models.Waiver], "docket"),
    **dict.fromkeys([models.Reading, models.Note, models.Flag, models.Assignment], "docket"),
    **dict.fromkeys([models.Redaction, models.MergedFrame, models.RequestGroup], "docket"),
    models.TreeVersion: "tree__docket",
    **dict.fromkeys([models.Tree, models.Framing, models.ReadingTask], "pk"),
    **dict.fromkeys([models.Copy, models.Variant], "pk"),
    models.Master: "campaign__docket",
    models.Revision: "comment",
    models.RejectedRow: "source__docket",
    **dict.fromkeys([models.Campaign, models.Import, models.Attachment, models.Arrays], "docket"),
    **dict.fromkeys([models.Body, models.Comment, models.Wording], "pk"),
    models.Issue: "codebook__docket",
}


def run_deletion(run: Run) -> None:
    docket = Docket.ever.get(pk=run.job.subject)
    cancel_jobs(docket)
    if docket.jobs.filter(state=Job.State.RUNNING).exclude(pk=run.job.pk).exists():
        enqueue(Job.Kind.DELETE, docket.pk, docket.pk, WAIT_SECONDS)
        return
    run.report("Deleting a docket")
    deadline = None
    for _ in _emptying(docket):
        # From the first step, so that a slow search for it cannot use up every turn.
        deadline = deadline or time.monotonic() + TURN_SECONDS
        if time.monotonic() >= deadline:
            enqueue(Job.Kind.DELETE, docket.pk, docket.pk)
            return
    remove(docket_folders(docket))
    assert docket.deleted_at
    remove_unused_uploads(docket.deleted_at)
    # Last, because this job's own row goes with it.
    docket.delete()


def _emptying(docket: Docket) -> Iterator[None]:
    """Yields after each transaction."""
    for model, keys in CIRCULAR.items():
        for key in keys:
            for some in steps(_rows(docket, model).filter(**{f"{key}__isnull": False})):
                some.update(**{key: None})
                yield
    jobs = docket.jobs.exclude(kind=Job.Kind.DELETE)
    for rows in (*(_rows(docket, model) for model in TABLES), jobs):
        for some in steps(rows):
            erase(some)
            yield


def _rows(docket: Docket, model: type[Model]) -> QuerySet[Any]:
    way = TABLES[model]
    if way.endswith("docket"):
        return model._base_manager.filter(**{way: docket})
    first, last = docket.id_of(0), docket.id_of(LAST_ROW)
    return model._base_manager.filter(**{f"{way}__gte": first, f"{way}__lte": last})
