from collections.abc import Iterator, Sequence
from dataclasses import asdict

from annotator.actions.audit import record
from annotator.selectors.log import Log


def export_log(log: Log) -> Iterator[Sequence[object]]:
    filters = {name: str(value) for name, value in asdict(log.filters).items() if value}
    record("export", log.viewer, log.docket.pk if log.docket else None, what="audit log", **filters)
    return log.rows()
