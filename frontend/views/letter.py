"""The reading view: one comment, whole, with its issues in the margin."""

from itertools import groupby

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from annotator.access import Can, comment_in
from annotator.actions.reading import add_note, clear_flag, mark_unread, set_flag
from annotator.actions.trees import hurry_analysis
from annotator.errors import InputError
from annotator.models import Attachment, Comment, ReadingTask, Variant
from annotator.selectors.campaigns import membership
from annotator.selectors.passages import Line, coding_of, lines, sentence_states
from annotator.selectors.reading import assignments_of, version_of
from annotator.selectors.redactions import unfinished
from frontend.forms.reading import FlagForm, NoteForm
from frontend.views.base import Visit, docket_page, posted


@docket_page(Can.READ)
def comment(visit: Visit, number: int) -> HttpResponse:
    found = comment_in(visit.docket, number)
    hurry_analysis(found)
    coding = coding_of(visit.codebook, found, visit.user)
    shown, attachments = lines(found, coding), list(found.attachments.all())
    variant = membership(found)
    is_master = ReadingTask.objects.filter(comment=found, kind=ReadingTask.Kind.MASTER).exists()
    readings = list(found.readings.select_related("user"))
    positions: dict[int | None, int] = {line.wording: line.position for line in reversed(shown)}
    return visit.render(
        "reading/letter.html",
        comment=found,
        version=version_of(found),
        paragraphs=_paragraphs(shown, attachments, None if is_master else variant),
        states=[{**state, "text": ""} for state in sentence_states(shown, coding, visit.outline)],
        attachments=attachments,
        variant=variant,
        is_master=is_master,
        readings=readings,
        read_by_me=any(reading.user == visit.user for reading in readings),
        assignment=assignments_of(visit.docket)
        .filter(comment=found)
        .select_related("user")
        .first(),
        notes=[(note, positions.get(note.wording)) for note in found.notes.select_related("user")],
        flags=found.flags.select_related("user"),
        history=found.revisions.select_related("replaced_by").order_by("-pk"),
        being_redacted=unfinished(visit.docket)
        .filter(Q(comment=found) | Q(everywhere=True))
        .exists(),
        note=NoteForm(),
        flag=FlagForm(),
    )


def _paragraphs(
    shown: list[Line], attachments: list[Attachment], variant: Variant | None
) -> list[list[tuple[Line, bool, str]]]:
    """Each line with whether the sender wrote it, and with its page where a new one starts."""
    written = set(variant.added) if variant else None
    cited, paragraphs = "", []
    for _, paragraph in groupby(shown, lambda line: line.paragraph):
        entries = []
        for line in paragraph:
            before, cited = cited, _citation(attachments, line.start)
            own = line.is_body and (written is None or line.wording in written)
            entries.append((line, own, cited if cited != before else ""))
        paragraphs.append(entries)
    return paragraphs


def _citation(attachments: list[Attachment], offset: int) -> str:
    for attachment in attachments:
        if attachment.start <= offset < attachment.end:
            page = attachment.page_at(offset)
            return f"{attachment.name}, page {page}" if page else attachment.name
    return ""


@docket_page(Can.CORRECT)
def remark(visit: Visit, number: int) -> HttpResponse:
    found = comment_in(visit.docket, number)
    try:
        _remark(visit, found)
    except InputError as error:
        messages.error(visit.request, str(error))
    response = visit.redirect("comment", number)
    if (position := visit.request.POST.get("position", "")).isdecimal():
        response["Location"] += f"#s{int(position[:9])}"
    return response


def _remark(visit: Visit, found: Comment) -> None:
    if data := posted(visit.request, "note"):
        add_note(visit.user, found, **NoteForm(data).values())
    elif data := posted(visit.request, "flag"):
        set_flag(visit.user, found, **FlagForm(data).values())
    elif posted(visit.request, "unread"):
        mark_unread(visit.user, found)
    elif (
        (data := posted(visit.request)) and (kind := data.get("unflag", "")).isprintable() and kind
    ):
        clear_flag(visit.user, get_object_or_404(found.flags, kind=kind))
