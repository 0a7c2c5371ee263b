"""The response to comments in the order, and with the numbers, that it is published in."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from annotator.models import Concern, Docket, Response, ResponseEvent
from annotator.selectors.excerpts import live_excerpts
from annotator.selectors.outline import Node, codebook_of, outline_of


@dataclass
class Section:
    node: Node
    # "2.1"
    number: str
    # Those with excerpts. Concerns that share a response stand together.
    concerns: list[Concern] = field(default_factory=list)


class Plan:
    """A concern is numbered within its issue, as "2.1-3"; a response, after its first concern."""

    def __init__(self, docket: Docket) -> None:
        self.docket, self.sections = docket, list[Section]()
        self.concern_numbers: dict[int, str] = {}
        self.response_numbers: dict[int, str] = {}
        by_issue: dict[int, dict[int, list[Concern]]] = defaultdict(lambda: defaultdict(list))
        for concern in docket.concerns.filter(submissions__gt=0).select_related("response__owner"):
            by_issue[concern.issue_id][concern.response_id].append(concern)
        numbers: dict[int | None, str] = {}
        siblings: Counter[int | None] = Counter()
        for node in outline_of(codebook_of(docket)):
            pk, parent = node.issue.pk, node.issue.parent_id
            siblings[parent] += 1
            numbers[pk] = f"{numbers[parent]}.{siblings[parent]}" if parent else str(siblings[None])
            concerns = [concern for shared in by_issue[pk].values() for concern in shared]
            self.sections.append(Section(node, numbers[pk], concerns))
            for at, concern in enumerate(concerns, 1):
                number = self.concern_numbers[concern.pk] = f"{numbers[pk]}-{at}"
                self.response_numbers.setdefault(concern.response_id, number)

    @property
    def concerns(self) -> list[Concern]:
        return [concern for section in self.sections for concern in section.concerns]

    @cached_property
    def commenters(self) -> dict[int, NDArray[np.int32]]:
        """By concern id, the row numbers of the comments that raise it."""
        packed: dict[int, list[bytes]] = defaultdict(list)
        placed = live_excerpts(self.docket).filter(concern__isnull=False).order_by()
        for concern, comments in placed.values_list("concern_id", "packed_comments").iterator():
            packed[concern].append(bytes(comments))
        return {pk: np.unique(np.frombuffer(b"".join(each), "<i4")) for pk, each in packed.items()}


def history_of(response: Response) -> list[ResponseEvent]:
    """The latest first. Of one person's run of saves, only the last and any that cut much."""
    events = response.events.select_related("user").order_by("-pk")[:2_000]
    shown: list[ResponseEvent] = []
    later = None
    for event in events:
        continued = (
            later
            and event.text
            and (later.user_id, later.what) == (event.user_id, event.what)
            and (later.created_at - event.created_at).total_seconds() < 300
            and len(later.text) > len(event.text) - 80
        )
        if not continued:
            shown.append(event)
        later = event
    return shown
