"""What the missed-issue audits found."""

from dataclasses import dataclass
from math import ceil

from annotator.models import Codebook, MissAudit
from annotator.selectors.coding import Standing, standing_labels
from learning.estimates import upper_bound


@dataclass(frozen=True)
class Finding:
    audit: MissAudit
    answered: int
    misses: list[Standing]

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
        return self.audit.population - self.answered

    @property
    def likely_missed(self) -> int:
        return round((self.rate or 0) * self.unread)

    @property
    def missed_at_most(self) -> int:
        # The bound is on the whole population, which includes the misses already found.
        return min(ceil(self.bound * self.audit.population) - self.missed, self.unread)


def findings(codebook: Codebook) -> list[Finding]:
    """The latest first."""
    audits = list(codebook.audits.select_related("user").order_by("-pk")[:10])
    drawn = {row for audit in audits for row in audit.wordings}
    labels = {s.wording: s for s in standing_labels(codebook, drawn) if not s.only_here}
    answers = [[labels[row] for row in audit.wordings if row in labels] for audit in audits]
    return [
        Finding(audit, len(given), [label for label in given if label.issues])
        for audit, given in zip(audits, answers, strict=True)
    ]
