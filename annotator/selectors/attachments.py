from typing import NamedTuple

from django.db.models import QuerySet

from annotator.models import Attachment, Comment, Docket


class Wanted(NamedTuple):
    comment_id: str
    urls: list[str]


def attachments_of(docket: Docket) -> QuerySet[Attachment]:
    return docket.attachments.exclude(comment__status__in=Comment.GONE)


def waiting_attachments(docket: Docket) -> QuerySet[Attachment]:
    return attachments_of(docket).exclude(state__in=Attachment.SETTLED)


def missing_attachments(docket: Docket) -> list[Wanted]:
    """Those that are listed with an address, but not held."""
    missing = attachments_of(docket).filter(state=Attachment.State.MISSING)
    return [Wanted(*row) for row in missing.values_list("comment__public_id", "urls") if row[1]]
