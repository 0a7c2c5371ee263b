"""What the commands print about their imports."""

import json
from collections import Counter
from collections.abc import Sequence

from django.core.management.base import OutputWrapper

from annotator.errors import InputError
from annotator.models import Import

REJECTED_SHOWN = 10


def report_imports(stdout: OutputWrapper, imports: Sequence[Import], as_json: bool) -> None:
    """Raises afterwards if any of them failed."""
    if as_json:
        counts = Counter(Import().counts)
        for source in imports:
            counts.update(source.counts)
        stdout.write(json.dumps(counts))
    for source in (source for source in imports if not as_json and not source.error):
        parts = " + ".join(f"{source.counts[name]:,} {name}" for name in Import.Outcome.values)
        stdout.write(f"{source.name}: {source.counts['rows']:,} rows = {parts}")
        for outcome, reason, count in source.breakdown:
            stdout.write(f"{count:>10,}  {outcome:<9}  {reason}")
        for rejected in source.rejected_rows.order_by("pk")[:REJECTED_SHOWN]:
            stdout.write(f"{rejected.place}: {rejected.reason}")
    if errors := [source.error for source in imports if source.error]:
        raise InputError(" ".join(errors))
