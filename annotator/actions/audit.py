from annotator.models import AuditEvent, User


def record(action: str, user: User | None, docket_id: int | None, **detail: object) -> None:
    AuditEvent.objects.create(action=action, user=user, docket_id=docket_id, detail=detail)
