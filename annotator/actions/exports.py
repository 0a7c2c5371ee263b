"""Making an export: who may, the gate before a final document, and the audit row."""

from collections.abc import Callable, Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import IO, NamedTuple, TypeVar

from django.db.models import Count, Max
from django.utils import timezone

from annotator.access import Can, require
from annotator.actions.audit import record
from annotator.actions.excerpts import refresh_excerpts
from annotator.errors import ConflictError, InputError
from annotator.formats.packages import write_package
from annotator.formats.report_html import html_of
from annotator.formats.report_word import write_word
from annotator.formats.reports import Report
from annotator.formats.sheets import csv_file
from annotator.formats.xlsx import write_xlsx
from annotator.models import AuditEvent, Docket, Job, ResponseEvent, User
from annotator.selectors.coverage import obstacles
from annotator.selectors.excerpts import excerpt_basis
from annotator.selectors.exports.disclosure import Disclosure
from annotator.selectors.exports.method_report import method_report
from annotator.selectors.exports.response_report import response_report
from annotator.selectors.exports.tables import REPORT_TABLES, TABLES
from annotator.selectors.outline import codebook_of
from annotator.selectors.redactions import unfinished

T = TypeVar("T")

RECORD = "record"
REPORTS = {"response": response_report, "method": method_report}
# Each export's formats. The first is the default.
FORMATS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(REPORTS, ("html", "docx")),
    **dict.fromkeys(TABLES, ("csv", "xlsx")),
    RECORD: ("zip",),
}
ATTEMPTS = 2


class Export(NamedTuple):
    name: str
    chunks: Iterator[bytes]


def export(
    user: User | None,
    docket: Docket,
    what: str,
    suffix: str,
    *,
    internal: bool = False,
    final: bool = False,
) -> Export:
    """Any refusal comes before the first chunk."""
    if suffix not in FORMATS[what]:
        raise InputError(f"The {what} export is written as .{' or .'.join(FORMATS[what])}.")
    if internal and user:
        require(user, docket.pk, Can.SUPERVISE)
    if unfinished(docket).exists():
        raise ConflictError("A redaction is under way. Export when it has finished.")
    disclosure, detail = partial(Disclosure, docket, user, internal), {}
    if what == RECORD:
        chunks, detail["manifest"] = _steadily(docket, final, lambda: _record(disclosure(), final))
    elif final and what in REPORTS:
        report = _steadily(docket, final, lambda: REPORTS[what](disclosure(), final))
        chunks = _report(report, suffix)
    else:
        if final or what in REPORTS or what in REPORT_TABLES:
            refresh_excerpts(docket)
        if final:
            _pass_gate(docket)
        chunks = _part(disclosure(), what, suffix, final)
    record(
        "export",
        user,
        docket.pk,
        what=what,
        format=suffix,
        internal=internal,
        final=final,
        **detail,
    )
    return Export(f"{docket.public_id}-{_name(what, suffix, internal, final)}", chunks)


def _name(what: str, suffix: str, internal: bool, final: bool) -> str:
    draft = not final and what not in TABLES
    return f"{what}{'-draft' * draft}{'-INTERNAL' * internal}.{suffix}"


def _pass_gate(docket: Docket) -> None:
    if reasons := obstacles(docket):
        raise ConflictError(f"There can be no final document yet. {reasons}")


def _state(docket: Docket) -> object:
    """Changes with anything that a person, an import or the reading plan does to the docket."""
    histories = (
        AuditEvent.objects.filter(docket=docket).exclude(action="export"),
        ResponseEvent.objects.filter(response__docket=docket),
        docket.jobs.filter(kind=Job.Kind.READING, state=Job.State.DONE),
    )
    counts = [history.aggregate(Count("pk"), Max("pk")) for history in histories]
    return excerpt_basis(codebook_of(docket)), counts


def _steadily(docket: Docket, final: bool, make: Callable[[], T]) -> T:
    """Made from one state of the docket, without holding a lock for as long as that takes."""
    for _ in range(ATTEMPTS):
        refresh_excerpts(docket)
        before = _state(docket)
        if docket.jobs.filter(kind=Job.Kind.IMPORT, finished_at=None).exists():
            raise ConflictError("Comments are still being imported. Export when that has finished.")
        if docket.excerpt_basis != excerpt_basis(codebook_of(docket)):
            continue
        if final:
            _pass_gate(docket)
        made = make()
        if _state(docket) == before:
            return made
    raise ConflictError("The docket kept changing during the export. Try again when work pauses.")


def _spooled(write: Callable[[IO[bytes]], T]) -> tuple[Iterator[bytes], T]:
    """For the formats that cannot be streamed as they are made."""
    results = []

    def chunks() -> Iterator[bytes]:
        with TemporaryFile() as file:
            results.append(write(file))
            file.seek(0)
            yield b""
            yield from iter(partial(file.read, 2**18), b"")

    # Started here, so that it fails now, and closes its file even if nobody reads it.
    next(started := chunks())
    return started, results[0]


def _report(report: Report, suffix: str) -> Iterator[bytes]:
    if suffix == "html":
        return map(str.encode, html_of(report))
    return _spooled(lambda file: write_word(file, report))[0]


def _part(shown: Disclosure, what: str, suffix: str, final: bool) -> Iterator[bytes]:
    if what in REPORTS:
        return _report(REPORTS[what](shown, final), suffix)
    rows = TABLES[what](shown)
    if suffix == "csv":
        return csv_file(rows)
    return _spooled(lambda file: write_xlsx(file, what, rows, shown.marking))[0]


def _record(shown: Disclosure, final: bool) -> tuple[Iterator[bytes], str]:
    """The package, and the hash of its manifest."""
    if shown.blind:
        raise ConflictError(
            "The record would lack the sentences that you have yet to code blind. Code them first."
        )
    parts = (
        (_name(what, suffix, shown.internal, final), _part(shown, what, suffix, final))
        for what in (*REPORTS, *TABLES)
        for suffix in (FORMATS[what] if what in REPORTS or what in REPORT_TABLES else ["csv"])
    )
    about = {
        "docket": shown.docket.public_id,
        "made": timezone.now().isoformat(timespec="seconds"),
        "final": final,
        "internal": shown.internal,
    }
    return _spooled(lambda file: write_package(file, parts, about))
