"""What narrows a search: details of a comment, and the label of a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from annotator.models import Codebook, Comment, Copy, Docket, Label, User
from annotator.models.dockets import row_of
from annotator.selectors.coding import NO_ISSUE, Coding, Result, Source
from annotator.selectors.outline import Outline

Mask = NDArray[np.bool_]

NO_CAMPAIGN = 0
UNLABELLED = "unlabelled"
SOURCES = [*(source.value for source in Source), UNLABELLED]


@dataclass(frozen=True)
class Filters:
    issue: int | None = None
    source: str = ""
    coder: str = ""
    campaign: int | None = None
    organization: str = ""
    document: str = ""
    since: date | None = None
    until: date | None = None


def coders(docket: Docket) -> QuerySet[User, str]:
    """Its members, since a list of those with labels would say who gave a hidden one."""
    members = Q(memberships__docket=docket) | Q(memberships__docket=None, memberships__gt=0)
    users = User.objects.filter(members).order_by("username")
    return users.values_list("username", flat=True).distinct()


def comments_passing(docket: Docket, filters: Filters) -> Mask:
    """For each comment of the docket, whether it passes. A withdrawn one never does."""
    comments = docket.comment_set.alias(day=Coalesce("posted", "received"))
    passing = np.ones(docket.comment_count(), np.bool_)

    def among(ids: Iterable[int]) -> Mask:
        rows = np.fromiter(map(row_of, ids), np.intp)
        found = np.zeros_like(passing)
        found[rows[rows < len(found)]] = True
        return found

    # The concordance still has a withdrawn comment's text until its import ends.
    withdrawn = comments.filter(status__in=Comment.GONE)
    passing &= ~among(withdrawn.values_list("pk", flat=True))
    wanted = Q()
    if filters.campaign is not None:
        copies = Copy.objects.filter(variant__master__campaign__docket=docket)
        copies = (
            copies.filter(variant__master__campaign=filters.campaign)
            if filters.campaign
            else copies
        )
        passing &= among(copies.values_list("pk", flat=True)) == bool(filters.campaign)
    if filters.document:
        wanted &= Q(comment_on__iexact=filters.document)
    if filters.since:
        wanted &= Q(day__gte=filters.since)
    if filters.until:
        wanted &= Q(day__lte=filters.until)
    if wanted:
        passing &= among(comments.filter(wanted).values_list("pk", flat=True))
    if part := filters.organization.casefold():
        # Compared here, because SQLite ignores case only in ASCII.
        named = comments.exclude(organization="").values_list("pk", "organization")
        passing &= among(pk for pk, name in named if part in name.casefold())
    return passing


class LabelFilter:
    """Issue, source and coder, which must all hold for one sentence.

    It judges only what `coding` shows, so a hidden label is here as if it had not been given."""

    def __init__(
        self, codebook: Codebook, outline: Outline, coding: Coding, filters: Filters
    ) -> None:
        self.coding, self.source = coding, filters.source
        self.active = filters.issue is not None or bool(filters.source or filters.coder)
        self.issues: set[int] | None = None
        if filters.issue is not None:
            self.issues = outline.branch(filters.issue) if filters.issue else {NO_ISSUE}
        self.judgements: set[int] | None = None
        if filters.coder:
            theirs = Label.objects.filter(
                codebook=codebook, judgement__user__username=filters.coder
            )
            self.judgements = set(theirs.values_list("judgement_id", flat=True))

    def passes(self, result: Result) -> bool:
        issues = (result.issues or (NO_ISSUE,)) if result.source else ()
        return (
            self.source in ("", result.source or UNLABELLED)
            and (self.issues is None or not self.issues.isdisjoint(issues))
            and (self.judgements is None or result.judgement in self.judgements)
        )

    def sentences(self) -> Mask:
        """For each sentence of the concordance, whether it passes."""
        coding, concordance = self.coding, self.coding.concordance
        predicted, size = coding.predicted, len(concordance)
        answers = map(predicted.issues, range(len(predicted.answers)))
        # The last stands for answer -1, which is no prediction.
        results = [*(Result(Source.PREDICTED, issues) for issues in answers), Result()]
        answer = np.full(size, -1, np.int32)
        answer[: len(predicted.answer)] = predicted.answer[:size]
        wordings = np.array([self.passes(result) for result in results])[answer]
        for wording in (wording for wording in coding.general if wording < size):
            # No comment has row -1, so this is what the copies inherit.
            wordings[wording] = self.passes(coding.result(wording, -1))
        passing = np.repeat(wordings, concordance.sentences)
        for label in coding.labels:
            # Where it was given, a label differs from its copies only in being "coded".
            if not (label.only_here or self.source in (Source.CODED, Source.INHERITED)):
                continue
            place = label.wording, label.comment
            passing[concordance.span(*place)] = self.passes(coding.result(*place))
        return passing
