import json
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from annotator.errors import InputError
from annotator.formats.columns import FIELDS
from annotator.formats.comments import Options
from annotator.formats.dates import DAY_FIRST, MONTH_FIRST
from annotator.management.base import DocketsiftCommand
from annotator.management.loading import load_docket
from annotator.models import Import

REJECTED_SHOWN = 10


class Command(DocketsiftCommand):
    help = "Create a docket, or add comments, an outline or the proposal's summary to it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files of comments")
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
        if options["json"]:
            counts = Counter(Import().counts)
            for source in imports:
                counts.update(source.counts)
            self.stdout.write(json.dumps(counts))
            return
        for source in imports:
            self._report(source)
        if not docket.codebooks.filter(issues__isnull=False).exists():
            self.stdout.write("Next, add an issue outline: with --issues, or in the browser.")

    def _report(self, source: Import) -> None:
        counts = source.counts
        parts = " + ".join(f"{counts[name]:,} {name}" for name in Import.Outcome.values)
        self.stdout.write(f"{source.name}: {counts['rows']:,} rows = {parts}")
        for outcome, reason, count in source.breakdown:
            self.stdout.write(f"{count:>10,}  {outcome:<9}  {reason}")
        for rejected in source.rejected_rows.order_by("row")[:REJECTED_SHOWN]:
            self.stdout.write(f"Row {rejected.row}: {rejected.reason}")
