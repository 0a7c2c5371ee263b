from annotator.actions.audit import record
from annotator.models import Docket, User
from annotator.selectors.exports import EXPORTS
from annotator.selectors.opinion_exports import Rows


def export_rows(user: User | None, docket: Docket, what: str) -> Rows:
    record("export", user, docket.pk, what=what)
    return EXPORTS[what](docket)
