"""What the missed-issue audits found."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray

from annotator.models import Codebook, MissAudit
from annotator.selectors.coding import NO_ISSUE, Coding, Source, Standing
from learning.estimates import upper_bound


@dataclass(frozen=True)
class Finding:
    audit: MissAudit
    answered: int
    misses: list[Standing]
    # How many sentences the model calls "no issue" today, and nobody has coded.
    passed_over: int

    @property
    def size(self) -> int:
        return len(self.audit.wordings)

    @property
    def missed(self) -> int:
        return len(self.misses)

    @property
    def rate(self) -> float | None:
        return self.missed / self.answered if self.answered else None

    @property
    def bound(self) -> float:
        return upper_bound(self.missed, self.answered)

    @property
    def unread(self) -> int:
        return min(self.audit.population - self.answered, self.passed_over)

    @property
    def likely_missed(self) -> int:
        return round((self.rate or 0) * self.unread)

    @property
    def missed_at_most(self) -> int:
        # The bound is on the whole population, which includes the misses already found.
        return min(ceil(self.bound * self.audit.population) - self.missed, self.unread)


def passed_over(coding: Coding) -> NDArray[np.intp]:
    """The wordings that the model calls "no issue", and that nobody has coded."""
    predicted = np.asarray(coding.wordings(Source.PREDICTED, {NO_ISSUE}), np.intp)
    return np.setdiff1d(predicted, np.array([label.wording for label in coding.labels], np.intp))


def findings(codebook: Codebook) -> list[Finding]:
    """The latest first."""
    audits = list(codebook.audits.select_related("user").order_by("-pk")[:10])
    if not audits:
        return []
    coding = Coding(codebook)
    labels, left = coding.general, len(passed_over(coding))
    answers = [[labels[row] for row in audit.wordings if row in labels] for audit in audits]
    return [
        Finding(audit, len(given), [label for label in given if label.issues], left)
        for audit, given in zip(audits, answers, strict=True)
    ]
