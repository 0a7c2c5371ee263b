"""Where each claim stands, and whether a person or the model says so."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from analysis.opinions.types import CLAIM_STANCES, Stance, overall
from annotator.models import Codebook, Docket, User
from annotator.selectors.coding import Coding, Source
from annotator.selectors.outline import codebook_of, issue_codes
from annotator.selectors.texts import Claims, Texts

# Whom a concession helps.
OTHER_SIDE = dict.fromkeys(Stance, Stance.UNCLEAR) | {
    Stance.SUPPORT: Stance.OPPOSE,
    Stance.OPPOSE: Stance.SUPPORT,
}


class Position(NamedTuple):
    stance: Stance
    source: Source
    # Of a prediction.
    confidence: float | None = None
    judgement: int | None = None


class Stances:
    def __init__(
        self, docket: Docket, wordings: Collection[int] | None = None, viewer: User | None = None
    ) -> None:
        codebook = codebook_of(docket, Codebook.Kind.STANCE)
        self._coding, self._codes = Coding(codebook, wordings, viewer), issue_codes(codebook)
        # Until someone labels, the baseline is shown as the paper has it, with nothing learned.
        self._baseline = docket.stance_method == Docket.StanceMethod.PAPER and not codebook.revision

    def of_claim(self, wording: int, comment: int, prior: Sequence[float]) -> Position:
        result = self._coding.result(wording, comment)
        if result.source is None or self._baseline:
            return unlearned(prior)
        stance = Stance(self._codes[result.issues[0]]) if result.issues else Stance.UNCLEAR
        return Position(stance, result.source, result.confidence, result.judgement)

    def of_texts(self, claims: Claims, texts: Texts) -> dict[int, dict[int, Position]]:
        """For each analysed text, the position of each of its claims, by wording."""
        found: dict[int, dict[int, Position]] = defaultdict(dict)
        first = texts.first.tolist()
        columns = (claims.text.tolist(), claims.wording.tolist(), claims.prior.tolist())
        for text, wording, prior in zip(*columns, strict=True):
            if text < len(first):
                found[text][wording] = self.of_claim(wording, first[text], prior)
        return dict(found)


def unlearned(prior: Sequence[float]) -> Position:
    """What the model says of a claim that no round has seen yet."""
    best = max(prior)
    stance = CLAIM_STANCES[prior.index(best)] if best else Stance.UNCLEAR
    return Position(stance, Source.PREDICTED, round(min(best, 0.99), 2))


def whole(positions: Collection[Position]) -> Position:
    """A comment's stance is a person's only if that of every claim is."""
    stance = overall((p.stance, 1 if p.confidence is None else p.confidence) for p in positions)
    sources = {position.source for position in positions} or {Source.PREDICTED}
    return Position(stance, next(source for source in reversed(Source) if source in sources))
