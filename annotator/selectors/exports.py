"""The exports, each a header and then rows, streamed."""

from collections.abc import Callable, Iterator
from functools import cache

from annotator.formats.outlines import OutlineRow
from annotator.models import Comment, Docket, Import
from annotator.selectors.campaigns import added_text, membership
from annotator.selectors.coding import Coding
from annotator.selectors.opinion_exports import (
    Rows,
    argument_rows,
    frame_rows,
    opinion_rows,
    request_rows,
)
from annotator.selectors.outline import codebook_of, outline_of, outline_rows
from annotator.selectors.passages import lines
from annotator.selectors.stances import Stances, whole
from annotator.selectors.texts import claims_of, texts_of

BATCH = 200


def each_comment(docket: Docket, *related: str) -> Iterator[Comment]:
    """In batches by key, so that a slow download holds no cursor or snapshot open."""
    comments = (
        Comment.objects.select_related("body", *related).defer("body__original").order_by("pk")
    )
    row = 0
    while batch := list(
        comments.filter(pk__range=(docket.id_of(row), docket.id_of(row + BATCH - 1)))
    ):
        yield from batch
        row += BATCH


def comment_rows(docket: Docket) -> Rows:
    details = ("title", "submitter", "organization", "posted", "received", "comment_on")
    yield (
        "id",
        "status",
        "text",
        "attachment_text",
        "campaign",
        "added_text",
        *details,
        "stance",
        "stance_source",
    )
    texts = texts_of(docket)
    positions = Stances(docket).of_texts(claims_of(docket), texts)
    stances = {text: whole(claims.values())[:2] for text, claims in positions.items()}
    names: dict[int | None, str] = dict(docket.campaigns.values_list("masters", "name"))
    for comment in each_comment(docket, "copy__variant"):
        body, variant = comment.body, membership(comment)
        campaign = (
            (names.get(variant.master_id), added_text(comment, variant)) if variant else ("", "")
        )
        values = [getattr(comment, name) for name in details]
        yield (
            comment.public_id,
            comment.status,
            body.own_text,
            body.attachment_text,
            *campaign,
            *values,
            *stances.get(
                texts.text[comment.row] if comment.row < len(texts.text) else -1, ("", "")
            ),
        )


def sentence_rows(docket: Docket) -> Rows:
    yield ("comment_id", "position", "text", "issues", "source", "confidence")
    codebook = codebook_of(docket)
    coding, outline = Coding(codebook), outline_of(codebook)

    @cache
    def codes(issues: tuple[int, ...]) -> str:
        return ";".join(outline.codes(issues))

    for comment in each_comment(docket):
        for position, _, _, text, _, result, _ in lines(comment, coding):
            issues = codes(result.issues)
            yield (comment.public_id, position, text, issues, result.source, result.confidence)


def issue_rows(docket: Docket) -> Rows:
    """As `read_outline` reads them."""
    yield OutlineRow._fields
    yield from outline_rows(codebook_of(docket))


def rejected_rows(source: Import) -> Rows:
    yield ("file", "row", "reason", *source.header)
    for rejected in source.rejected_rows.order_by("pk").iterator(BATCH):
        yield (rejected.file, rejected.row, rejected.reason, *rejected.cells)


EXPORTS: dict[str, Callable[[Docket], Rows]] = {
    "comments": comment_rows,
    "sentences": sentence_rows,
    "issues": issue_rows,
    "arguments": argument_rows,
    "opinions": opinion_rows,
    "requests": request_rows,
    "frames": frame_rows,
}
