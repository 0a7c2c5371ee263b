from annotator.actions.jobs import enqueue
from annotator.models import Docket, Job
from annotator.selectors.texts import claims_of

CLAIMS_SUMMED_PER_SECOND = 1_000


def request_sums(docket: Docket) -> None:
    """Changes in quick succession share one pass over a large docket."""
    if claims := len(claims_of(docket).text):
        summed = docket.jobs.filter(kind=Job.Kind.OPINIONS).exists()
        enqueue(
            Job.Kind.OPINIONS, docket.pk, docket.pk, summed * (claims // CLAIMS_SUMMED_PER_SECOND)
        )
