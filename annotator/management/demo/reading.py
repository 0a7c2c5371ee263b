"""The demo's work on whole comments: coding the rest, notes, flags and stances."""

from collections.abc import Sequence

from django.db import transaction

from analysis.opinions.types import Stance
from annotator.actions.labels import correct
from annotator.actions.reading import SentenceCoding, add_note, code_passage, mark_read, set_flag
from annotator.management.demo.script import Script
from annotator.models import Codebook, User
from annotator.selectors.coding import standing_labels
from annotator.selectors.outline import codebook_of
from annotator.selectors.reading import version_of


@transaction.atomic
def read_comments(script: Script, analysts: Sequence[User]) -> None:
    docket = script.docket
    if docket.tasks.filter(comment__readings__user__in=analysts).exists():
        return
    codebook = codebook_of(docket)
    coded = {label.wording for label in standing_labels(codebook)}
    tasks = set(docket.tasks.values_list("comment_id", flat=True))
    for number, comment in script.comments.items():
        if comment.pk not in tasks or number in script.reading["unread"]:
            continue
        analyst = analysts[comment.row % len(analysts)]
        codings = [
            SentenceCoding(wording=row, issues=answer.issues, seen=None, only_here=False)
            for row in comment.letter
            if row not in coded and (answer := script.answers.get(row))
        ]
        if codings:
            code_passage(analyst, codebook, comment, codings)
            coded.update(comment.letter)
        mark_read(analyst, comment, version_of(comment))
    _remark(script, analysts)
    _code_stances(script, analysts)


def _remark(script: Script, analysts: Sequence[User]) -> None:
    for number, text in script.reading["notes"].items():
        comment = script.comments[number]
        add_note(analysts[comment.row % len(analysts)], comment, text, None)
    for kind, reasons in script.reading["flags"].items():
        for number, reason in reasons.items():
            comment = script.comments[number]
            set_flag(analysts[comment.row % len(analysts)], comment, kind, reason)


def _code_stances(script: Script, analysts: Sequence[User]) -> None:
    codebook = codebook_of(script.docket, Codebook.Kind.STANCE)
    for row, answer in script.answers.items():
        if answer.stance:
            analyst = analysts[answer.comment.row % len(analysts)]
            codes = [] if answer.stance == Stance.UNCLEAR else [answer.stance]
            correct(analyst, codebook, answer.comment, row, codes, seen=None)
