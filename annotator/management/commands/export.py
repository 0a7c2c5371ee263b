import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from tqdm import tqdm

from annotator.actions.exports import export_rows
from annotator.errors import InputError
from annotator.formats.sheets import csv_chunks, csv_file
from annotator.management.base import DocketsiftCommand, find_docket
from annotator.selectors.exports import EXPORTS


class Command(DocketsiftCommand):
    help = "Write a docket's comments, sentences or issues as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=EXPORTS)
        parser.add_argument("--docket", required=True, metavar="ID")
        parser.add_argument("--out", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *args: Any, what: str, docket: str, out: Path | None, **options: Any) -> None:
        if out and out.suffix.lower() != ".csv":
            raise InputError(f"{out.name}: this export is written as .csv.")
        quiet = out is None and sys.stdout.isatty()
        rows = export_rows(None, find_docket(docket), what)
        counted = tqdm(rows, disable=quiet or None, leave=False, unit=" rows")
        if out:
            with out.open("wb") as file:
                file.writelines(csv_file(counted))
            return
        for chunk in csv_chunks(counted):
            self.stdout.write(chunk, ending="")
