"""The page from which every document and table is downloaded."""

from django.contrib import messages
from django.http import Http404
from django.http.response import HttpResponseBase

from annotator.access import Can
from annotator.actions.excerpts import want_excerpts
from annotator.actions.exports import FORMATS, RECORD, export
from annotator.api.downloads import download
from annotator.errors import InputError
from annotator.models import AuditEvent
from annotator.selectors.coverage import coverage_of
from frontend.views.base import Visit, docket_page, posted

FORMAT_NAMES = {"docx": "Word", "html": "HTML", "xlsx": "Excel", "csv": "CSV", "zip": "Zip"}
GROUPS = {
    "Documents": {
        "response": (
            "Response to comments",
            "Each concern, the comments that raise it, and its response.",
        ),
        "method": (
            "Method statement",
            "What people read and the model did, agreement and exceptions.",
        ),
        RECORD: ("Record package", "Everything on this page, frozen, with a manifest of hashes."),
    },
    "Reports": {
        "ledger": (
            "Ledger",
            "Every submission: whether it was read, its issues and its responses.",
        ),
        "excerpts": ("Excerpts by issue", "Each coded passage, with its source and its concern."),
        "commenters": ("Commenter index", "Commenters by name, and where each is answered."),
        "campaigns": (
            "Campaign report",
            "Each form letter, how many sent it, and its responses.",
        ),
    },
    "Data": {
        "comments": ("Comments", "The text and details of every submission."),
        "sentences": ("Sentences", "Every sentence, with its coded or predicted issues."),
        "issues": ("Outline", "The issues, as another docket can import them."),
        "arguments": ("Arguments", "The claims and reasons of each distinct text."),
        "opinions": ("Opinions", "Support and opposition, summed by issue and commenter."),
        "requests": ("Requests", "Who asks whom to do what."),
        "frames": ("Frames", "The events that comments describe, and who takes part."),
    },
}
RECORDS_SHOWN = 10


@docket_page(Can.EXPORT)
def documents(visit: Visit) -> HttpResponseBase:
    if form := posted(visit.request):
        what, _, suffix = form.get("file", "").partition(".")
        if what not in FORMATS:
            raise Http404
        try:
            options = {"internal": "internal" in form, "final": "final" in form}
            return download(*export(visit.user, visit.docket, what, suffix, **options))
        except InputError as error:
            messages.error(visit.request, str(error))
            return visit.redirect("documents")
    want_excerpts(visit.docket)
    coverage = coverage_of(visit.docket)
    groups = {
        title: [
            (
                what,
                name,
                about,
                [(s, label) for s, label in FORMAT_NAMES.items() if s in FORMATS[what]],
            )
            for what, (name, about) in exports.items()
        ]
        for title, exports in GROUPS.items()
    }
    records = AuditEvent.objects.filter(docket=visit.docket, action="export", detail__what=RECORD)
    return visit.render(
        "respond/documents.html",
        coverage=coverage,
        gaps=sum(coverage.open.values()),
        groups=groups,
        records=records.select_related("user").order_by("-pk")[:RECORDS_SHOWN],
    )
