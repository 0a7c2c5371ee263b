"""What is left to read, and by whom."""

import zlib

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.models import (
    Assignment,
    Codebook,
    Comment,
    Docket,
    Judgement,
    Reading,
    ReadingTask,
    User,
)
from annotator.selectors.coding import Coding, Source, Standing


def unread_tasks(docket: Docket) -> QuerySet[ReadingTask]:
    """Form letters first, then the likely substantive."""
    read = Reading.objects.filter(comment=OuterRef("comment"))
    return docket.tasks.filter(~Exists(read)).order_by("-priority", "comment")


def assignments_of(docket: Docket) -> QuerySet[Assignment]:
    return docket.assignments.filter(Q(until=None) | Q(until__gt=timezone.now()))


def free_tasks(docket: Docket) -> QuerySet[ReadingTask]:
    return unread_tasks(docket).filter(
        ~Exists(assignments_of(docket).filter(comment=OuterRef("comment")))
    )


def assigned_comments(docket: Docket, user: User) -> QuerySet[Comment]:
    """Those that the person has yet to read, whoever else has."""
    theirs = assignments_of(docket).filter(user=user).values("comment")
    unread = docket.comment_set.filter(pk__in=theirs).exclude(readings__user=user)
    return unread.exclude(status__in=Comment.GONE).order_by("assignment__pk")


def comments_under(coding: Coding, branch: set[int]) -> set[int]:
    """The ids of the comments that have a sentence under any of these issues."""
    concordance, rows = coding.concordance, set()
    wanted = np.zeros(len(concordance), bool)
    wanted[np.asarray(coding.wordings(Source.PREDICTED, branch), np.intp)] = True
    for source in (Source.CODED, Source.INHERITED):
        for label in coding.wordings(source, branch):
            assert isinstance(label, Standing)
            if label.only_here:
                rows.add(label.comment)
            else:
                wanted[label.wording] = True
    rows.update(np.unique(concordance.comments_having(wanted)).tolist())
    return {coding.docket.id_of(row) for row in rows}


def version_of(comment: Comment) -> int:
    """Changes with the comment's text, so that nobody vouches for text they were not shown."""
    return zlib.crc32(comment.layout)


def own_answers(codebook: Codebook, user: User) -> QuerySet[Judgement]:
    """The latest first, without those that the person took back or changed."""
    mine = Judgement.objects.filter(codebook=codebook, user=user)
    changed = mine.filter(supersedes=OuterRef("pk"))
    present = mine.exclude(comment__status__in=Comment.GONE)
    return present.filter(~Exists(changed), issues__isnull=False).order_by("-pk")
