from collections.abc import Iterator

from annotator.models import AuditEvent, User


def record(action: str, user: User | None, docket_id: int | None, **detail: object) -> None:
    """A detail named `judgement` or `batch` is its id, by which the log keeps answers blind."""
    ids = {
        f"{name}_id": value
        for name in ("judgement", "batch")
        if isinstance(value := detail.get(name), int)
    }
    AuditEvent.objects.create(
        action=action,
        user=user,
        docket_id=docket_id,
        detail=detail,
        words=searchable(detail),
        **ids,
    )


def searchable(detail: object) -> str:
    return "\n".join(["", *_texts(detail), ""]).casefold()


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
