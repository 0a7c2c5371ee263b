"""Each main claim's stance toward the proposal, before anyone has labelled anything."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from analysis.arguments.clauses import clauses
from analysis.arguments.types import Letter, Link, Role, Unit
from analysis.opinions.cues import CLEAR, OUTRIGHT, lean
from analysis.opinions.ideas import PROCEDURAL, novelty
from analysis.opinions.proposal import Aim, Proposal
from analysis.opinions.tone import mood, opinionated, tones
from analysis.opinions.types import CLAIM_STANCES

# For each premise and hypothesis: the chances of contradiction, entailment and neither.
Judge = Callable[[Sequence[tuple[str, str]]], NDArray[np.float32]]

PREMISE_CHARACTERS = 300  # what the entailment model reads of a comment; its time grows with this
MOST_UNITS = 60

# Each kind of evidence in log-odds, rounded from a logistic regression on model-labelled comments.
CUES, TONE, MOOD, BIAS = 0.7, 0.3, 1.1, 0.2
CONTRADICTION, ENTAILMENT, JUDGE_BIAS = -0.32, 0.14, 0.1
UNDENIED = 0.8  # the most that it is worth merely not to contradict the proposal
# It is mostly those who would lose something that write in about a cut.
CUT_BIAS = -0.7
SILENT = 0.8  # the chance that one sentence without a word of opinion takes no position
DOUBT = 0.01  # no stance is ever less likely than this


class _Comment(NamedTuple):
    """What the whole of a comment says, concessions aside."""

    side: float
    units: int
    opinionated: bool
    excerpt: str


def unit_text(letter: Letter, unit: Unit) -> str:
    sentence = letter.sentences[unit.sentence]
    # A redaction can leave a corrected tree's sentence with fewer clauses.
    spans = clauses(sentence)
    return sentence[slice(*spans[min(unit.clause, len(spans) - 1)])]


def claims_of(letter: Letter, tree: Sequence[Unit]) -> list[str]:
    return [unit_text(letter, unit) for unit in tree if unit.role == Role.ROOT]


class OpinionReader:
    """Adds up cue phrases, tone and, given a `judge`, entailment."""

    def __init__(self, proposal: Proposal, judge: Judge | None) -> None:
        self._proposal, self._judge = proposal, judge
        gist = proposal.gist
        self._hypothesis = f"I support the proposal: {gist}" if gist else "I support this."

    def priors(
        self, letters: Sequence[Letter], trees: Sequence[Sequence[Unit]]
    ) -> list[NDArray[np.float32]]:
        """For each letter, a row for each root and a column for each of `CLAIM_STANCES`."""
        claims = list(map(claims_of, letters, trees))
        wanted = [at for at, each in enumerate(claims) if each]
        comments = [self._read(letters[at], trees[at]) for at in wanted]
        entailed = self._entailed([comment.excerpt for comment in comments])
        priors = [np.zeros((0, len(CLAIM_STANCES)), np.float32)] * len(letters)
        for at, comment, more in zip(wanted, comments, entailed.tolist(), strict=True):
            priors[at] = self._weigh(claims[at], comment._replace(side=comment.side + more))
        return priors

    def _read(self, letter: Letter, tree: Sequence[Unit]) -> _Comment:
        units = [unit for unit in tree if unit.link != Link.OPPOSE]
        units.sort(key=lambda unit: (unit.role != Role.ROOT, -unit.score))
        units = sorted(units[:MOST_UNITS], key=lambda unit: (unit.sentence, unit.clause))
        texts = [unit_text(letter, unit) for unit in units]
        leans = np.array([lean(text, self._proposal) for text in texts])
        # The tenth remark of a kind tells less than the first.
        side = BIAS + CUES * leans.sum() / np.sqrt(max(int(np.count_nonzero(leans)), 1))
        moods = (mood(text) for text in texts if not self._proposal.remedies(text))
        side += MOOD * sum(moods) / np.sqrt(len(texts))
        if self._proposal.aim is Aim.CUT:
            side += CUT_BIAS
        if self._proposal.direction > 0:  # otherwise both sides praise, and both sides blame
            rows = [unit.sentence for unit in units]
            tone = tones(texts, None if letter.vectors is None else letter.vectors[rows])
            side += TONE * tone.sum() / np.sqrt(len(texts))
        roles = {Role.ROOT: CLEAR, Role.ASIDE: -CLEAR}
        weights = np.abs(leans) + [unit.score + roles.get(unit.role, 0) for unit in units]
        feels = bool(leans.any()) or any(map(opinionated, texts))
        return _Comment(float(side), len(units), feels, _excerpt(texts, weights))

    def _entailed(self, excerpts: list[str]) -> NDArray[np.floating]:
        """The model seldom says that a comment entails support, but often that it denies it."""
        if not self._judge:
            return np.zeros(len(excerpts))
        distinct = {excerpt: at for at, excerpt in enumerate(dict.fromkeys(excerpts))}
        logs = np.log(self._judge([(excerpt, self._hypothesis) for excerpt in distinct]) + 1e-4)
        sides = JUDGE_BIAS + CONTRADICTION * logs[:, 0] + ENTAILMENT * logs[:, 1]
        sides = np.minimum(sides, UNDENIED + 2 * np.exp(logs[:, 1]))
        return np.asarray(sides[[distinct[excerpt] for excerpt in excerpts]])

    def _weigh(self, claims: list[str], comment: _Comment) -> NDArray[np.float32]:
        own = np.array([lean(claim, self._proposal) for claim in claims])
        clear = np.abs(own) >= CLEAR
        # A claim follows its comment, unless it is outright or the claims take both sides.
        divided = own.max() >= CLEAR and own.min() <= -CLEAR
        # The more claims a letter makes, the less its drift says of any one.
        drift = np.clip(comment.side, -OUTRIGHT, OUTRIGHT) / np.sqrt(max(len(claims) / 2, 1))
        sides = np.where(np.abs(own) >= OUTRIGHT, own + np.clip(drift, -2, 2), drift)
        support = expit(np.where(clear & divided, own, sides))

        propose = np.array([novelty(claim, self._proposal) for claim in claims]) * ~clear
        if not (clear.any() or propose.min() < 0.5):
            # Some claim has to carry the side that the rest of the comment takes.
            first = propose.argmin()
            rest = min((comment.units - len(claims)) / 2, 1) * abs(np.tanh(comment.side / 2))
            propose[first] *= 1 - rest * (0.25 if propose[first] == PROCEDURAL else 1)
        unclear = (1 - propose) * (0 if comment.opinionated else SILENT ** np.sqrt(comment.units))
        sided = 1 - propose - unclear
        chances = np.c_[sided * support, sided * (1 - support), propose, unclear]
        return np.asarray(DOUBT + (1 - DOUBT * len(CLAIM_STANCES)) * chances, np.float32)


def _excerpt(texts: list[str], weights: NDArray[np.floating]) -> str:
    """The weightiest texts that fit, in their order."""
    chosen: dict[int, str] = {}
    room = PREMISE_CHARACTERS
    for at in np.argsort(-weights, kind="stable").tolist():
        if not chosen or len(texts[at]) <= room:
            chosen[at] = texts[at]
            room -= len(texts[at])
    return " ".join(chosen[at] for at in sorted(chosen))
