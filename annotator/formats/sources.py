"""Any upload as a stream of entries: a table, a letter, an e-mail, or a zip of those."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath
from typing import IO

from annotator import limits
from annotator.errors import InputError
from annotator.formats import archives
from annotator.formats.comments import CommentTable, comment_tables
from annotator.formats.documents import kind_of, read_mail
from annotator.formats.entries import (
    Enclosure,
    Entry,
    Options,
    Rejected,
    Skipped,
    Submission,
    preference,
)
from annotator.formats.store import store
from annotator.formats.text import read_text

TABLE_SUFFIXES = {
    ".csv",
    ".tsv",
    ".tab",
    ".xlsx",
    ".xlsm",
    ".xls",
    ".ods",
    ".json",
    ".jsonl",
    ".ndjson",
}
# As regulations.gov and Mirrulations name the files of a comment.
_ATTACHED = re.compile(
    r"(?:^|/)(?P<id>[^/]+-\d+)[/_](?P<key>attachment_\d+|content)(?:_extracted)?\.\w+$"
)
_AGENCY_FOLDER = re.compile(r"(?:^|/)documents(?:_attachments|_extracted_text)?/")


def _suffix(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".gz")).suffix


class Source(ExitStack):
    """With `keep` off, as for a preview, no file is copied into the store."""

    def __init__(
        self, path: Path, name: str, docket_id: str, options: Options, keep: bool = True
    ) -> None:
        super().__init__()
        self.docket_id, self.options, self.keep = docket_id, options, keep
        self.name = name.removesuffix(".gz")
        self.path = self.enter_context(archives.gunzipped(path))
        self.archive: zipfile.ZipFile | None = None
        self.tables: list[CommentTable] = []
        # In rows or, of a zip, in files.
        self.done, self.total = 0, 1
        try:
            if _suffix(name) == ".zip" or (kind_of(self.path) == "zip" and _suffix(name) != ".ods"):
                self.archive = self.enter_context(archives.open_zip(self.path))
            else:
                self.tables = self._tables(self.path, name)
        except BaseException:
            self.close()
            raise

    def survey(self) -> None:
        """Raise for what is wrong with the whole upload, before any of it is stored."""
        if self.archive:
            self.total = len(self._members())
            if not self.total:
                raise InputError("There are no files in it.")
        elif self.tables:
            self.total = sum(table.survey() for table in self.tables)
            if not self.total:
                raise InputError("The file has a header, but no rows.")
            if not any(table.has_ours for table in self.tables):
                found = ", ".join(name[:64] for name, _ in self.tables[0].dockets.most_common(5))
                raise InputError(
                    f"No row belongs to docket {self.docket_id}. The file has {found}."
                )
        elif not self.path.stat().st_size:
            raise InputError("The file is empty.")

    def entries(self) -> Iterator[Entry]:
        if self.archive:
            yield from self._archive_entries()
            return
        rows = (entry for table in self.tables for entry in table.entries())
        for entry in rows if self.tables else [self._letter(self.path, self.name)]:
            self.done += 1
            yield entry

    def _tables(self, path: Path, name: str) -> list[CommentTable]:
        """Empty if the file is a letter."""
        kind = kind_of(path)
        if kind == "xlsx" or (_suffix(name) in TABLE_SUFFIXES and kind not in ("pdf", "docx")):
            return comment_tables(path, self.docket_id, self.options)
        if kind == "text":
            # Spreadsheets save tab-separated text as .txt, and a pipe has no name.
            with suppress(InputError):
                tables = comment_tables(path, self.docket_id, self.options)
                if "text" in tables[0].columns and len(tables[0].columns) > 1:
                    return tables
        return []

    def _letter(self, path: Path, name: str) -> Entry:
        kind, size = kind_of(path), path.stat().st_size
        if len(name) > limits.ID_CHARACTERS:
            raise InputError(f"Its name is longer than {limits.ID_CHARACTERS} characters.")
        if kind == "email":
            mail = read_mail(path)
            enclosures = tuple(
                Enclosure(f"attachment_{n}", title, (), (self._store(io.BytesIO(data), len(data)),))
                for n, (title, data) in enumerate(mail.attachments, 1)
            )
            return Submission(
                name,
                mail.text,
                title=mail.subject,
                submitter=mail.sender,
                received=mail.date,
                enclosures=enclosures,
            )
        if kind == "text" and 0 < size <= limits.COMMENT_CHARACTERS:
            return Submission(name, read_text(path))
        with path.open("rb") as file:
            letter = Enclosure("letter", PurePosixPath(name).name, (), (self._store(file, size),))
        return Submission(name, enclosures=(letter,))

    def _store(self, file: IO[bytes], size: int) -> str:
        return store(file, size) if self.keep else ""

    def _members(self) -> dict[str, zipfile.ZipInfo]:
        assert self.archive
        members: dict[str, zipfile.ZipInfo] = {}
        for entry in self.archive.infolist():
            name = entry.filename.replace("\\", "/").removeprefix("./")
            if not name.endswith("/") and not archives.is_litter(name):
                # A zip can hold two files of one name.
                members[name if name not in members else f"{entry.header_offset}-{name}"] = entry
        return dict(sorted(members.items()))

    def _archive_entries(self) -> Iterator[Entry]:
        """Tables first, so that each comment can claim its attachments from the other files."""
        members = self._members()
        attached: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        tables, letters, by_name = [], {}, {}
        for name in members:
            if match := _ATTACHED.search(name):
                attached[match["id"]][match["key"]].append(name)
            elif _suffix(name) in TABLE_SUFFIXES:
                tables.append(name)
            else:
                letters[name] = by_name[PurePosixPath(name).name.casefold()] = name

        def with_files(entry: Submission) -> Entry:
            enclosures = {enclosure.key: enclosure for enclosure in entry.enclosures}
            held = attached.pop(entry.public_id, {})
            for key, enclosure in enclosures.items():
                if not enclosure.urls and (name := by_name.get(enclosure.name.casefold())):
                    held[key] = [name]
                    letters.pop(name, None)
            for key, names in held.items():
                names.sort(key=preference)
                self.done += len(names)
                files = tuple(filter(None, (self._stored_member(members[n]) for n in names)))
                listed = enclosures.get(key, Enclosure(key, key))
                title = key + PurePosixPath(names[0]).suffix
                enclosures[key] = listed._replace(name=title, files=files)
            return entry._replace(enclosures=tuple(enclosures.values()))

        passed_over: dict[str, Skipped] = {}
        for name in tables:
            for entry in self._member_entries(members[name], name):
                if isinstance(entry, Skipped):
                    passed_over[entry.public_id] = entry
                yield with_files(entry) if isinstance(entry, Submission) else entry
        # A zip of a folder gives the same IDs as the folder.
        tops = {name.partition("/")[:2] for name in members}
        top = "".join(tops.pop()) if len(tops) == 1 and "/" in next(iter(members)) else ""
        for name in list(letters):
            yield from self._member_entries(members[name], name.removeprefix(top))
        for public_id, held in list(attached.items()):
            if any(_AGENCY_FOLDER.search(name) for names in held.values() for name in names):
                yield Skipped("Not a comment: the agency's own document")
            elif len(public_id) > limits.ID_CHARACTERS:
                yield Rejected("Its name is too long", file=public_id)
            else:
                yield passed_over.get(public_id) or with_files(Submission(public_id))

    def _stored_member(self, member: zipfile.ZipInfo) -> str:
        """Empty for a damaged entry, whose attachment then waits as missing."""
        assert self.archive
        with (
            suppress(*archives.DAMAGE, RuntimeError, InputError),
            self.archive.open(member) as file,
        ):
            return self._store(file, member.file_size)
        return ""

    def _member_entries(self, member: zipfile.ZipInfo, name: str) -> Iterator[Entry]:
        """A file that cannot be read is one rejected row, and stops nothing."""
        assert self.archive
        self.done += 1
        try:
            if member.flag_bits & 1:
                raise InputError("The zip's password protects it.")
            with archives.scratch_file() as copy:
                with self.archive.open(member) as file:
                    archives.unpack(file, copy, limits.UPLOAD_BYTES)
                with archives.gunzipped(copy) as path:
                    if kind_of(path) == "zip":
                        raise InputError("It is a zip within a zip. Import it on its own.")
                    tables = self._tables(path, name)
                    for table in tables:
                        table.survey()
                    rows = (entry for table in tables for entry in table.entries())
                    for entry in rows if tables else [self._letter(path, name.removesuffix(".gz"))]:
                        yield entry._replace(file=name) if isinstance(entry, Rejected) else entry
        except InputError as error:
            yield Rejected(str(error), file=name)
        except archives.DAMAGE as error:
            yield Rejected(f"It is damaged ({error}).", file=name)
