"""The tables that can be exported, each a header and then rows, streamed."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from annotator.formats.outlines import OutlineRow
from annotator.formats.sheets import Cells, Rows, Series
from annotator.models import Comment, Docket, Import
from annotator.selectors.campaigns import added_text, membership
from annotator.selectors.coding import Coding
from annotator.selectors.disclosure import Disclosure
from annotator.selectors.ledger import commenter_rows, ledger_rows
from annotator.selectors.opinion_exports import (
    argument_rows,
    frame_rows,
    opinion_rows,
    request_rows,
)
from annotator.selectors.outline import codebook_of, outline_of, outline_rows
from annotator.selectors.report_tables import campaign_rows, excerpt_rows
from annotator.selectors.stances import Stances, whole
from annotator.selectors.texts import claims_of, texts_of

BATCH = 200
# Form letters make most of a large docket, so few sentences need encoding twice.
REMEMBERED_SENTENCES = 50_000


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


def comment_rows(shown: Disclosure) -> Rows:
    yield (
        *("id", "status", "text", "attachment_text", "campaign", "added_text"),
        *("title", "submitter", "organization", "posted", "received", "comment_on"),
        *("stance", "stance_source"),
    )
    docket, texts = shown.docket, texts_of(shown.docket)
    positions = Stances(docket).of_texts(claims_of(docket), texts)
    stances = {text: whole(claims.values())[:2] for text, claims in positions.items()}
    for comment in each_comment(docket, "copy__variant"):
        row, body, variant = comment.row, comment.body, membership(comment)
        added = added_text(comment, variant) if variant else ""
        details = (added, comment.title, comment.submitter, comment.organization)
        yield (
            *(comment.public_id, comment.status),
            *(shown.text_of(row, text) for text in (body.own_text, body.attachment_text)),
            shown.campaign_of(variant.master_id if variant else None),
            *(shown.text_of(row, text) for text in details),
            *(comment.posted, comment.received, shown.text(comment.comment_on)),
            *stances.get(texts.text[row] if row < len(texts.text) else -1, ("", "")),
        )


def sentence_rows(shown: Disclosure) -> Rows:
    yield ("comment_id", "position", "text", "issues", "source", "confidence")
    codebook = codebook_of(shown.docket)
    coding, outline = Coding(codebook, viewer=shown.viewer), outline_of(codebook)
    # Outside these comments, a sentence's row does not depend on where it stands.
    particular = {label.comment for label in coding.labels} | shown.barred

    @cache
    def codes(issues: tuple[int, ...]) -> str:
        return ";".join(outline.codes(issues))

    @lru_cache(REMEMBERED_SENTENCES)
    def cells(text: str, wording: int, row: int) -> Cells:
        result = coding.result(wording, row)
        return Cells(
            shown.text_of(row, text), codes(result.issues), result.source, result.confidence
        )

    for comment in each_comment(shown.docket):
        text, row = comment.body.text, comment.row if comment.row in particular else -1
        spans = comment.sentences.tolist()
        yield Series(comment.public_id, [cells(text[a:b], at, row) for a, b, at, _, _ in spans])


def issue_rows(shown: Disclosure) -> Rows:
    """As `read_outline` reads them."""
    yield OutlineRow._fields
    yield from outline_rows(codebook_of(shown.docket))


def rejected_rows(source: Import) -> Rows:
    yield ("file", "row", "reason", *source.header)
    for rejected in source.rejected_rows.order_by("pk").iterator(BATCH):
        yield (rejected.file, rejected.row, rejected.reason, *rejected.cells)


Tables = dict[str, Callable[[Disclosure], Rows]]

# These rest on the excerpts.
REPORT_TABLES: Tables = {
    "ledger": ledger_rows,
    "excerpts": excerpt_rows,
    "commenters": commenter_rows,
    "campaigns": campaign_rows,
}
TABLES: Tables = {
    **REPORT_TABLES,
    "comments": comment_rows,
    "sentences": sentence_rows,
    "issues": issue_rows,
    "arguments": argument_rows,
    "opinions": opinion_rows,
    "requests": request_rows,
    "frames": frame_rows,
}
