from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.errors import InputError
from annotator.formats.columns import FIELDS
from annotator.formats.dates import DAY_FIRST, MONTH_FIRST
from annotator.formats.entries import Options
from annotator.management.base import DocketsiftCommand
from annotator.management.loading import load_docket
from annotator.management.reporting import report_imports
from annotator.selectors.attachments import waiting_attachments
from annotator.selectors.outline import codebook_of


class Command(DocketsiftCommand):
    help = "Create a docket, or add comments, an outline or the proposal's summary to it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "paths", nargs="*", type=Path, metavar="PATH", help="tables, letters, folders, zips"
        )
        parser.add_argument("--docket", required=True, metavar="ID")
        parser.add_argument("--issues", type=Path, metavar="FILE", help="the issue outline")
        parser.add_argument("--proposal", type=Path, metavar="FILE", help="the proposal's summary")
        parser.add_argument("--json", action="store_true", help="print the counts as JSON")
        parser.add_argument("--dates", choices=[MONTH_FIRST, DAY_FIRST], default="")
        columns = parser.add_argument_group("columns, where the guess is wrong ('' for none)")
        for name, field in FIELDS.items():
            flag = f"--{name.replace('_', '-')}-column"
            columns.add_argument(flag, metavar="NAME", help=field.label)

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["paths"] or options["issues"] or options["proposal"]):
            raise InputError("Name a file to import.")
        columns = {n: options[f"{n}_column"] for n in FIELDS if options[f"{n}_column"] is not None}
        docket, imports = load_docket(
            options["docket"],
            options["paths"],
            Options(columns, options["dates"]),
            options["issues"],
            options["proposal"],
        )
        report_imports(self.stdout, imports, options["json"])
        if options["json"]:
            return
        if waiting := waiting_attachments(docket).count():
            self.stdout.write(
                f"Attachments that wait to be read: {waiting:,}. See Attachments in the browser."
            )
        if not codebook_of(docket).issues.exists():
            self.stdout.write("Next, add an issue outline: with --issues, or in the browser.")
