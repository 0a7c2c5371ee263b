"""The tables that can be exported, each a header and then rows, streamed."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import repeat

import numpy as np

from annotator.formats.outlines import OutlineRow
from annotator.formats.sheets import Cells, Rows, Series
from annotator.models import Comment, Import
from annotator.models.dockets import row_of
from annotator.models.text import SENTENCE
from annotator.selectors.campaigns import added_text, membership
from annotator.selectors.coding import Coding
from annotator.selectors.exports.arguments import (
    argument_rows,
    frame_rows,
    opinion_rows,
    request_rows,
)
from annotator.selectors.exports.disclosure import Disclosure
from annotator.selectors.exports.ledger import commenter_rows, in_batches, ledger_rows
from annotator.selectors.exports.report_tables import campaign_rows, excerpt_rows
from annotator.selectors.outline import codebook_of, outline_of, outline_rows
from annotator.selectors.stances import Stances, whole
from annotator.selectors.texts import claims_of, texts_of

BATCH = 200
# Form letters make most of a large docket, so few sentences need encoding twice.
REMEMBERED_SENTENCES = 50_000


def comment_rows(shown: Disclosure) -> Rows:
    yield (
        *("id", "status", "text", "attachment_text", "campaign", "added_text"),
        *("title", "submitter", "organization", "posted", "received", "comment_on"),
        *("stance", "stance_source"),
    )
    docket, texts = shown.docket, texts_of(shown.docket)
    positions = Stances(docket).of_texts(claims_of(docket), texts)
    stances = {text: whole(claims.values())[:2] for text, claims in positions.items()}
    comments = Comment.objects.select_related("body", "copy__variant").defer("body__original")
    for comment in in_batches(docket, comments, BATCH):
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

    stored = Comment.objects.values_list("pk", "public_id", "layout", "body__text")
    for pk, public_id, layout, text in in_batches(shown.docket, stored, BATCH):
        row, sentences = row_of(pk), np.frombuffer(layout, SENTENCE)
        starts, ends, wordings = (sentences[name].tolist() for name in ("start", "end", "wording"))
        texts = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        rows = repeat(row if row in particular else -1)
        yield Series(public_id, list(map(cells, texts, wordings, rows)))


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
