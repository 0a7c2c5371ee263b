"""The random sample: which wordings are set aside for it, and which have been answered."""

from functools import lru_cache

from annotator.models import Codebook, Query
from annotator.models.dockets import row_of
from annotator.selectors.concordance import Concordance
from learning.estimates import set_aside
from learning.types import Indexes

# Form-letter sentences matter too much to be kept from the learner, which asks them early.
FORM_LETTER_COPIES = 5


def sample_order(codebook: Codebook, concordance: Concordance) -> Indexes:
    return _order(concordance, codebook.sample_percent)


@lru_cache(maxsize=4)
def _order(concordance: Concordance, percent: int) -> Indexes:
    body = concordance.body
    eligible = body[concordance.spread[body] < FORM_LETTER_COPIES]
    return set_aside(eligible, percent / 100)


def sampled_wordings(codebook: Codebook) -> set[int]:
    """These measure the model, so they never train it, even after a correction."""
    answered = Query.objects.filter(
        codebook=codebook, state=Query.State.ANSWERED, purpose=Query.Purpose.SAMPLE
    )
    return {row_of(pk) for pk in answered.values_list("wording_id", flat=True)}
