"""What a redaction will take from a comment, and what earlier ones keep out of an import."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from analysis.redaction import Cut, split_at
from annotator.formats.entries import Submission
from annotator.models import Attachment, Comment, Docket, Job, Redaction
from annotator.selectors.concordance import Rows, concordance_of, no_rows

# The details in which a commenter may have written anything.
FREE_DETAILS = ("title", "submitter", "organization")
CONTEXT_CHARACTERS = 80
SHOWN_PLACES = 50


class Hit(NamedTuple):
    """A sentence that loses words: its index in the comment, its wording, and its two texts."""

    at: int
    wording: int
    before: str
    after: str


class Place(NamedTuple):
    where: str
    before: str
    text: str
    after: str


class Preview(NamedTuple):
    marker: str
    total: int
    places: list[Place]
    # The files that will no longer be served.
    withheld: list[str]
    # How many other comments have one of the sentences, and the first few.
    others: int
    examples: list[Comment]


def cut_of(redaction: Redaction, comment: Comment) -> Cut:
    text = comment.body.text
    spans = redaction.find(text)
    if not redaction.whole:
        spans = split_at(spans, comment.sentences[["start", "end"]].tolist())
    return Cut(text, spans, redaction.marker)


def hits_of(cut: Cut, comment: Comment) -> list[Hit]:
    text = comment.body.text
    return [
        Hit(at, wording, text[start:end], cut.text[cut.moved(start) : cut.moved(end)])
        for at, (start, end, wording, *_) in enumerate(comment.sentences.tolist())
        if cut.touches(start, end)
    ]


def comments_with(docket: Docket, wordings: Iterable[int]) -> Rows:
    concordance = concordance_of(docket)
    return np.unique(np.concatenate([no_rows(), *map(concordance.comments_with, set(wordings))]))


def holds(redaction: Redaction, cut: Cut, attachment: Attachment) -> bool:
    return redaction.whole or (
        attachment.start < attachment.end and cut.touches(attachment.start, attachment.end)
    )


def preview_of(redaction: Redaction) -> Preview:
    comment, docket = redaction.comment, redaction.docket
    attachments, cut = list(comment.attachments.all()), cut_of(redaction, comment)
    texts = [(name.capitalize(), getattr(comment, name)) for name in FREE_DETAILS]
    texts += [("Text", comment.body.text), *(("File name", a.name) for a in attachments)]
    texts += [("Text as withdrawn", comment.body.original)] * (comment.status in Comment.GONE)
    for values in comment.revisions.values_list("values", flat=True):
        texts += [(f"Earlier {name}", values.get(name) or "") for name in (*FREE_DETAILS, "text")]
    places = [_place(where, text, *span) for where, text in texts for span in redaction.find(text)]
    rows = comments_with(docket, (hit.wording for hit in hits_of(cut, comment)))
    rows = rows[rows != comment.row]
    examples = docket.comment_set.filter(pk__in=map(docket.id_of, rows[:5])).order_by("pk")
    withheld = [a.name for a in attachments if a.sha256 and holds(redaction, cut, a)]
    shown = places[:SHOWN_PLACES]
    return Preview(redaction.marker, len(places), shown, withheld, len(rows), list(examples))


def _place(where: str, text: str, start: int, end: int) -> Place:
    first, last = max(start - CONTEXT_CHARACTERS, 0), end + CONTEXT_CHARACTERS
    before, after = "…" * (first > 0) + text[first:start], text[end:last] + "…" * (last < len(text))
    return Place(where, before, text[start:end], after)


def unfinished(docket: Docket) -> QuerySet[Redaction]:
    return docket.redactions.filter(done=False)


def has_stalled(docket: Docket) -> bool:
    working = docket.jobs.filter(kind=Job.Kind.REDACT, finished_at=None)
    return not working.exists() and unfinished(docket).exists()


def redactions_by_id(docket: Docket, ids: Collection[str]) -> dict[str, list[Redaction]]:
    """Those in force, by their comment's ID."""
    found = defaultdict(list)
    wanted = docket.redactions.filter(comment__public_id__in=ids, done=True)
    for redaction in wanted.select_related("comment"):
        found[redaction.comment.public_id].append(redaction)
    return found


def scrubbed(submission: Submission, redactions: Sequence[Redaction]) -> Submission:
    for redaction in redactions:
        if (text := redaction.scrub(submission.text)) != submission.text:
            # Markup can spell the words in ways that no search would find.
            submission = submission._replace(text=text, original="")
        submission = submission._replace(
            title=redaction.scrub(submission.title),
            submitter=redaction.scrub(submission.submitter),
            organization=redaction.scrub(submission.organization),
        )
    return submission
