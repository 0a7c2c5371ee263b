import sys
from argparse import ArgumentParser
from codecs import iterdecode
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tqdm import tqdm

from annotator.actions.exports import FORMATS, RECORD, export
from annotator.errors import InputError
from annotator.management.base import DocketsiftCommand, find_docket


class Command(DocketsiftCommand):
    help = "Write the response to comments, the method statement, a table or the whole record."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=FORMATS)
        parser.add_argument("--docket", required=True, metavar="ID")
        parser.add_argument(
            "--out",
            type=Path,
            metavar="FILE",
            help="its suffix names the format; default: CSV or HTML on standard output",
        )
        parser.add_argument(
            "--final", action="store_true", help="not a draft; refused while the coverage has gaps"
        )
        parser.add_argument(
            "--internal",
            action="store_true",
            help="with names, notes, scores, protected text and contact details",
        )

    def handle(self, *args: Any, what: str, docket: str, out: Path | None, **options: Any) -> None:
        found = find_docket(docket)
        if what == RECORD and not out:
            raise InputError("The record is a zip. Name its file with --out.")
        if out and (out.is_dir() or not out.parent.is_dir()):
            raise InputError(f"{out}: name a file in a folder that exists.")
        suffix = out.suffix.lower().lstrip(".") if out else FORMATS[what][0]
        made = export(
            None, found, what, suffix, internal=options["internal"], final=options["final"]
        )
        chunks = _counted(made.chunks, quiet=not out and sys.stdout.isatty())
        if not out:
            for text in iterdecode(chunks, "utf-8-sig"):
                self.stdout.write(text, ending="")
            return
        # Moved into place when whole, so that a failure leaves what was there before.
        with TemporaryDirectory(prefix=".export-", dir=out.parent) as folder:
            whole = Path(folder, out.name)
            with whole.open("wb") as file:
                file.writelines(chunks)
            whole.replace(out)


def _counted(chunks: Iterable[bytes], quiet: bool) -> Iterator[bytes]:
    with tqdm(disable=quiet or None, leave=False, unit="B", unit_scale=True) as bar:
        for chunk in chunks:
            bar.update(len(chunk))
            yield chunk
