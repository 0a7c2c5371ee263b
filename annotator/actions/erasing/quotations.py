"""Taking redacted words out of what people wrote about a comment, and out of rejected rows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from django.db.models import F, QuerySet

from analysis.redaction import Cut, Fingerprint, words_of
from annotator.actions.audit import searchable
from annotator.actions.erasing.wordings import Survey
from annotator.models import (
    AuditEvent,
    Batch,
    Campaign,
    RejectedRow,
    Response,
    ResponseEvent,
)
from annotator.models.dockets import row_of
from annotator.selectors.concordance import concordance_of

Scrub = Callable[[str], str]

# A shorter sentence of a wholly redacted comment could be anyone's words.
QUOTED_WORDS = 4
# What people typed, among the details of the log's entries.
TYPED = ("reason", "what", "name", "was", "into")


def erase_quotations(survey: Survey) -> None:
    redaction, docket = survey.redaction, survey.redaction.docket
    comments, quoted = survey.comments | {redaction.comment_id}, _scrub_for(survey)
    names = {
        name for pk, name in docket.comment_set.values_list("pk", "public_id") if pk in comments
    }
    for remarks, column in ((docket.notes, "text"), (docket.flags, "reason")):
        for comment in comments.intersection(remarks.values_list("comment", flat=True)):
            _rewrite(remarks.filter(comment=comment), column, redaction.scrub)

    rows = np.array([row_of(pk) for pk in comments])
    placed = docket.excerpts.exclude(concern=None, set_aside="")
    for excerpt in placed.iterator():
        if np.isin(excerpt.comments, rows).any():
            _rewrite(placed.filter(pk=excerpt.pk), "set_aside", quoted)
            if concern := excerpt.concern:
                response = Response.objects.filter(pk=concern.response_id)
                stated = _rewrite(docket.concerns.filter(pk=concern.pk), "statement", quoted)
                if _rewrite(response, "text", quoted) or stated:
                    response.update(revision=F("revision") + 1)
                _rewrite(ResponseEvent.objects.filter(response=concern.response_id), "text", quoted)

    _rewrite(Batch.objects.filter(codebook__docket=docket, purpose="bulk"), "description", quoted)
    for campaign in Campaign.objects.filter(docket=docket):
        if (name := quoted(campaign.name)) != campaign.name:
            # Names are unique, and two could lose all that told them apart.
            docket.campaigns.filter(pk=campaign.pk).update(name=f"{name[:180]} ({campaign.pk})")
    events = AuditEvent.objects.filter(docket=docket, judgement_id=None)
    for event in events.filter(detail__has_any_keys=TYPED).exclude(action__startswith="redaction"):
        about = event.detail.get("comment")
        if about is None or about in names:
            _erase_event(event, redaction.scrub if about else quoted, about is not None)
    for row in RejectedRow.objects.filter(source__docket=docket).iterator():
        scrub = quoted if names.isdisjoint(row.cells) else redaction.scrub
        if (cells := [cell if cell in names else scrub(cell) for cell in row.cells]) != row.cells:
            RejectedRow.objects.filter(pk=row.pk).update(cells=cells)


def _scrub_for(survey: Survey) -> Scrub:
    """For text that may quote the comment, but is not only about it."""
    redaction = survey.redaction
    if not redaction.whole:
        return redaction.scrub
    sentences = concordance_of(redaction.docket).sentences
    own = [row for row, count in survey.changed.items() if count == sentences[row]]
    texts = redaction.docket.wording_set.in_bulk(map(redaction.docket.id_of, own)).values()
    wanted = {
        " ".join(words): Fingerprint.of(wording.text)
        for wording in texts
        if len(words := words_of(wording.text)) >= QUOTED_WORDS
    }

    def scrub(text: str) -> str:
        plain = " ".join(words_of(text))
        for words, fingerprint in wanted.items():
            if words in plain:
                text = Cut(text, fingerprint.find(text), redaction.marker).text
        return text

    return scrub


def _rewrite(rows: QuerySet[Any], column: str, scrub: Scrub) -> int:
    """A row that someone saves meanwhile keeps what they saved."""
    return sum(
        rows.filter(pk=pk, **{column: text}).update(**{column: new})
        for pk, text in rows.values_list("pk", column)
        if (new := scrub(text)) != text
    )


def _erase_event(event: AuditEvent, scrub: Scrub, with_file: bool) -> None:
    detail = {
        name: scrub(value)
        if isinstance(value, str) and name in TYPED + ("file",) * with_file
        else value
        for name, value in event.detail.items()
    }
    if detail != event.detail:
        AuditEvent.objects.filter(pk=event.pk).update(detail=detail, words=searchable(detail))
