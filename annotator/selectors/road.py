"""How far dockets have come towards a final document. Only counts: nothing is derived afresh."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.db.models import Count

from annotator.models import (
    AuditEvent,
    Codebook,
    Concern,
    Docket,
    Label,
    Reading,
    ReadingTask,
    Response,
)
from annotator.models.dockets import row_of
from annotator.selectors.accuracy import Accuracy, accuracy_of
from annotator.selectors.concordance import concordance_of
from annotator.selectors.excerpts import excerpt_basis, unplaced
from annotator.selectors.outline import Outline
from annotator.selectors.trees import progress_of


class Share(NamedTuple):
    done: int
    total: int

    @property
    def left(self) -> int:
        return self.total - self.done

    @property
    def complete(self) -> bool:
        return 0 < self.total <= self.done


class Work(NamedTuple):
    """What people have to get through."""

    read: Share
    # Concerns, by the state of their response.
    concerns: Counter[str]

    @property
    def answered(self) -> Share:
        return Share(self.concerns[Response.State.APPROVED], self.concerns.total())


@dataclass(frozen=True)
class Road:
    work: Work
    # Sentences that are coded or inherited, every copy counted.
    coded: Share
    # As last measured.
    accuracy: Accuracy | None
    analysed: Share
    # None while the excerpts lag behind the labels.
    to_sort: int | None
    final_at: datetime | None


def work_in(dockets: Sequence[Docket]) -> dict[int, Work]:
    ids = [docket.pk for docket in dockets]
    tasks = ReadingTask.objects.filter(docket__in=ids).values_list("docket")
    readings = Reading.objects.filter(docket__in=ids, comment__task__isnull=False).order_by()
    to_read = dict(tasks.annotate(Count("pk")))
    read = dict(readings.values_list("docket").annotate(Count("comment", distinct=True)))
    work = {pk: Work(Share(read.get(pk, 0), to_read.get(pk, 0)), Counter()) for pk in ids}
    concerns = Concern.objects.filter(docket__in=ids, submissions__gt=0).order_by()
    for pk, state, count in concerns.values_list("docket", "response__state").annotate(Count("pk")):
        work[pk].concerns[state] = count
    return work


def _coded(codebook: Codebook) -> Share:
    concordance = concordance_of(codebook.docket)
    labels = Label.objects.filter(codebook=codebook, only_here=False)
    rows = [row_of(pk) for pk in labels.values_list("wording", flat=True)]
    coded = np.zeros(len(concordance), bool)
    coded[[row for row in rows if row < len(coded)]] = True
    copies = concordance.sentences[concordance.body]
    return Share(int(copies[coded[concordance.body]].sum()), int(copies.sum()))


def _final_at(docket: Docket) -> datetime | None:
    exports = AuditEvent.objects.filter(docket=docket, action="export")
    finals = exports.filter(detail__final=True, detail__what__in=["response", "record"])
    return finals.order_by("pk").values_list("created_at", flat=True).last()


def road_of(codebook: Codebook, outline: Outline) -> Road:
    docket = codebook.docket
    work, analysis = work_in([docket])[docket.pk], progress_of(docket)
    current = docket.excerpt_basis == excerpt_basis(codebook)
    return Road(
        work=work,
        coded=_coded(codebook),
        accuracy=accuracy_of(codebook, outline),
        analysed=Share(analysis.analysed, analysis.texts),
        to_sort=unplaced(docket).count() if current else None,
        final_at=_final_at(docket) if work.concerns else None,
    )
