"""The reading job: the fewest comments that between them hold all of a docket's text."""

from collections import defaultdict
from functools import cache

import numpy as np
from django.db import transaction

from analysis.substance import substance
from annotator.actions.arrays import save_arrays
from annotator.actions.bulk import insert_rows
from annotator.jobs.run import Run
from annotator.models import Comment, Docket, ReadingTask, Variant
from annotator.models.dockets import row_of
from annotator.models.text import letter_of
from annotator.selectors.exports.ledger import STAND_INS
from annotator.selectors.passages import every_wording

Kind = ReadingTask.Kind

MASTERS_FIRST = 1_000_000_000
ORGANIZATION_BONUS = 15


def run_reading_plan(run: Run) -> None:
    docket = Docket.objects.get(pk=run.job.subject)
    run.report("Planning the reading")
    variants = Variant.objects.filter(docket=docket, master__isnull=False, copies__gt=0).in_bulk()
    twins: dict[int | tuple[int, ...], list[int]] = defaultdict(list)
    organizations = set()
    comments = docket.comment_set.exclude(status__in=Comment.GONE).order_by("pk")
    for pk, layout, variant, status, organization in comments.values_list(
        "pk", "layout", "copy__variant", "status", "organization"
    ).iterator():
        # A comment that is all greeting or stub is read too, unless its attachment is awaited.
        if same := variant if variant in variants else letter_of(layout):
            twins[same].append(pk)
        elif len(layout) and status == Comment.Status.IMPORTED:
            twins[-pk].append(pk)
        if organization:
            organizations.add(pk)

    texts = list(every_wording(docket))
    weight = cache(lambda row: substance(texts[row]))
    closest: dict[int | None, int] = {}
    senders: dict[int | None, int] = defaultdict(int)
    for v in sorted(variants.values(), key=lambda v: (v.edited, -v.copies, v.added_length, v.pk)):
        closest.setdefault(v.master_id, v.pk)
        senders[v.master_id] += v.copies

    read = set(docket.readings.values_list("comment_id", flat=True))
    # A copy that someone has read already keeps standing for the others.
    chosen = {same: next((pk for pk in ids if pk in read), ids[0]) for same, ids in twins.items()}
    stand_ins = np.full(docket.comment_count(), -1, np.int32)
    rows = []
    for same, ids in twins.items():
        pk = chosen[same]
        version = variants.get(same) if isinstance(same, int) else None
        if version and closest[version.master_id] == version.pk:
            copies = senders[version.master_id]
            rows.append((pk, docket.pk, Kind.MASTER.value, copies, MASTERS_FIRST + copies))
        elif not version or version.added:
            own = version.added if version else same if isinstance(same, tuple) else ()
            priority = sum(map(weight, set(own))) + ORGANIZATION_BONUS * (pk in organizations)
            kind = Kind.ADDED if version else Kind.LETTER
            rows.append((pk, docket.pk, kind.value, len(ids), priority))
        else:
            pk = chosen.get(closest[version.master_id], pk)
        stand_ins[list(map(row_of, ids))] = row_of(pk)

    columns = ("comment_id", "docket_id", "kind", "copies", "priority")
    with transaction.atomic():
        save_arrays(docket, STAND_INS, rows=stand_ins)
        docket.tasks.all().delete()
        insert_rows(ReadingTask, columns, rows)
