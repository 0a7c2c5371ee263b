"""Zips, gzips and folders, within the stated limits."""

import gzip
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import IO

from annotator import limits
from annotator.errors import InputError

DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError)
_LITTER = {"thumbs.db", "desktop.ini", "__macosx"}
# Even a file of nothing but form letters shrinks less than this.
_BOMB_RATIO = 900


def gigabytes(size: int) -> str:
    return f"{size / 2**30:g} GB"


def starts_with(path: Path, magic: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(magic)) == magic


def is_litter(name: str) -> bool:
    """What an operating system or an editor leaves in a folder."""
    parts = name.split("/")
    return any(part.startswith((".", "~$")) or part.casefold() in _LITTER for part in parts)


@contextmanager
def scratch_file() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="docketsift-") as folder:
        yield Path(folder, "file")


def unpack(packed: IO[bytes] | gzip.GzipFile, target: Path, most: int) -> None:
    with target.open("wb") as file:
        while block := packed.read(2**20):
            if file.write(block) and file.tell() > most:
                raise InputError("The file unpacks to far more than any docket needs.")


@contextmanager
def gunzipped(path: Path) -> Iterator[Path]:
    """The file itself, unless it is gzipped."""
    if not starts_with(path, b"\x1f\x8b"):
        yield path
        return
    most = min(limits.UPLOAD_BYTES, _BOMB_RATIO * path.stat().st_size + 2**20)
    with scratch_file() as plain:
        try:
            with gzip.open(path) as packed:
                unpack(packed, plain, most)
        except DAMAGE as error:
            raise InputError(f"The gzip file is damaged or cut short ({error}).") from error
        yield plain


def open_zip(path: Path, most: int = limits.UNPACKED_BYTES) -> zipfile.ZipFile:
    """Checked by its directory alone; the library reads no more than an entry declares."""
    try:
        archive = zipfile.ZipFile(path)
    except DAMAGE as error:
        raise InputError(f"The file is damaged or cut short ({error}).") from error
    entries, problem = archive.infolist(), ""
    if len(entries) > limits.ARCHIVE_FILES:
        problem = f"The zip has more than {limits.ARCHIVE_FILES:,} files. Split it."
    elif sum(entry.file_size for entry in entries) > most:
        problem = f"The file unpacks to more than {gigabytes(most)}. Split it."
    elif escaping := next((e.filename for e in entries if _escapes(e.filename)), None):
        problem = f"The zip is refused, since “{escaping[:100]}” points outside its folder."
    if problem:
        archive.close()
        raise InputError(problem)
    return archive


def _escapes(name: str) -> bool:
    path = PureWindowsPath(name)
    return bool(path.anchor) or ".." in path.parts


@contextmanager
def packed(files: Iterable[tuple[str, IO[bytes]]]) -> Iterator[Path]:
    """Several files as one upload. The same files always give the same bytes."""
    with scratch_file() as path:
        with zipfile.ZipFile(path, "w") as archive:
            for name, file in files:
                with file, archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as entry:
                    while block := file.read(2**20):
                        entry.write(block)
        yield path


def folder_files(folder: Path) -> Iterator[tuple[str, IO[bytes]]]:
    names = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    names = {name: path for name, path in names.items() if path.is_file() and not is_litter(name)}
    if sum(path.stat().st_size for path in names.values()) > limits.UPLOAD_BYTES:
        raise InputError(
            f"The folder is over {gigabytes(limits.UPLOAD_BYTES)}. Import it in parts."
        )
    for name in sorted(names):
        yield name.encode(errors="replace").decode(), names[name].open("rb")
