"""Build a comment's argument tree (Kwon et al. 2006, section 4.2)."""

from collections.abc import Sequence
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from analysis.arguments.asides import Aside, find_asides, is_preamble
from analysis.arguments.clauses import Clause, split_concession
from analysis.arguments.cues import Cue
from analysis.arguments.editing import through
from analysis.arguments.models import (
    SUPPORTED,
    root_features,
    shipped,
    sigmoid,
)
from analysis.arguments.passage import Floats, Passage, Positions, Proposal, is_item
from analysis.arguments.roots import (
    LONG_LETTER,
    choose_roots,
    for_rule_writers,
    is_signpost,
    outright,
)
from analysis.arguments.tiling import segments
from analysis.arguments.types import Letter, Link, Role, Unit

# What is added to the link model's log odds, which know nothing of headings or long distances.
OWN_SEGMENT = 2.0
OWN_SECTION = 6.0
LIKE_ROOT = 4.0
DISTANCE = 0.5
STRONG_ROOT = 0.3

GRANTED = 3.0  # log odds that a point granted to the other side loses as a claim


class _Place(NamedTuple):
    """Where a sentence stands. The parent is a sentence too."""

    role: Role
    parent: int | None = None
    link: Link | None = None


class TreeBuilder:
    """Keep one for a docket: it reads the proposal once."""

    def __init__(self, proposal: str, proposal_vector: Floats | None) -> None:
        self._proposal = Proposal(proposal, proposal_vector)

    def build(self, letter: Letter) -> list[Unit]:
        """A unit for each clause of each sentence, in order."""
        parts = [split_concession(sentence) for sentence in letter.sentences]
        mains = [
            next(sentence[start:end] for start, end, concedes in clauses if not concedes)
            for sentence, clauses in zip(letter.sentences, parts, strict=True)
        ]
        whole = Passage(mains, letter.vectors)
        asides = find_asides(whole, letter.paragraphs)
        headings = [at for at, aside in enumerate(asides) if aside is Aside.HEADING]
        # A heading that tells the agency what to do is often the only place where that is said.
        asking = set(compress(headings, outright(whole.only(headings))))
        kept = [at for at, aside in enumerate(asides) if aside is None or at in asking]
        places = [_Place(Role.ASIDE)] * len(parts)
        scores = np.zeros(len(parts))
        if kept:
            sections = np.searchsorted(headings, kept, side="right")
            paragraphs = np.asarray(letter.paragraphs)[kept]
            argument = _Argument(whole.only(kept), paragraphs, sections, self._proposal)
            if letter.nudges is not None:
                argument.claims += letter.nudges[kept]
            scores[kept] = sigmoid(argument.claims)
            for at, place in argument.places().items():
                parent = None if place.parent is None else kept[place.parent]
                places[kept[at]] = place._replace(parent=parent)
        return _units(parts, places, scores.tolist())


class _Argument:
    """The sentences of a letter that are not asides."""

    def __init__(
        self, passage: Passage, paragraphs: Positions, sections: Positions, proposal: Proposal
    ) -> None:
        self._passage = passage
        self._sections = sections
        self._models = shipped(vectors=passage.vectors is not None)
        self._heads = self._models.heads(passage)
        self._features = root_features(
            passage, paragraphs, self._heads, proposal, self._models.subjectivity
        )
        self._segments = segments(passage, paragraphs, sections)
        self._topics = np.repeat(range(len(self._segments)), list(map(len, self._segments)))
        # "I know that it costs more. But..." grants a point to the other side.
        rebutted = np.append(passage.cues[1:, Cue.CONTRAST], False)
        self._grants = passage.cues[:, Cue.GRANT] & rebutted
        claims = for_rule_writers(passage, self._models.claims(self._features))
        self.claims = claims - GRANTED * self._grants
        # In a long letter a paragraph makes one point, however its words drift.
        has_paragraphs = len(passage) >= LONG_LETTER and len(set(paragraphs)) > len(passage) / 10
        self._points = paragraphs if has_paragraphs else self._topics

    def places(self) -> dict[int, _Place]:
        stated = choose_roots(self._passage, self.claims, self._points, self._sections)
        roots = [at for at, root in stated.items() if at == root]
        places = {
            at: _Place(Role.ROOT) if at == root else _Place(Role.SUBROOT, root, Link.RESTATE)
            for at, root in stated.items()
        }
        groups = [  # a main claim parts its segment, so that branches follow the text
            list(run)
            for segment in self._segments
            for is_claim, run in groupby(segment, stated.__contains__)
            if not is_claim
        ]
        if groups:
            subroots = self._subroots(groups)
            for at, root in zip(subroots, self._roots_of(subroots, roots), strict=True):
                places[at] = _Place(Role.SUBROOT, root, self._link(at))
            for at, parent in self._leaves(groups, subroots).items():
                places[at] = _Place(Role.LEAF, parent, self._leaf_link(at, parent))
        return places

    def _subroots(self, groups: list[list[int]]) -> list[int]:
        """The sentence of each segment that is most a claim, most supported and most central."""
        passage = self._passage
        ranks = self.claims / 2 + self._heads[:, SUPPORTED] + self._features["centrality"]
        # A subroot is read without its leaves, so it has to stand alone.
        ranks -= passage.cues[:, [Cue.EXAMPLE, Cue.REFERS_BACK, Cue.QUESTION]].sum(axis=1) / 2
        ranks -= [2 * (len(words) < 6) for words in passage.words]
        ranks -= [
            3 * (is_preamble(text) or is_signpost(text) or is_item(text))
            for text in passage.sentences
        ]
        ranks -= 10 * self._grants
        firsts = [group[0] for group in groups]
        ranks[firsts] += 0.5 + passage.cues[firsts, Cue.ADDITION]
        return [max(group, key=lambda at: ranks[at]) for group in groups]

    def _roots_of(self, subroots: list[int], roots: list[int]) -> list[int]:
        if len(roots) == 1:
            return roots * len(subroots)
        source, target = np.repeat(subroots, len(roots)), np.tile(roots, len(subroots))
        odds = (
            self._support(source, target)
            + OWN_SECTION * (self._sections[source] == self._sections[target])
            + LIKE_ROOT * self._passage.likeness(source, target)
            + STRONG_ROOT * self.claims[target]
            - DISTANCE * np.log(np.abs(source - target))
        )
        return [roots[best] for best in odds.reshape(len(subroots), -1).argmax(axis=1)]

    def _leaves(self, groups: list[list[int]], subroots: list[int]) -> dict[int, int]:
        """Each leaf's subroot: its segment's, unless it plainly supports a neighbouring one."""
        owners = {at: n for n, group in enumerate(groups) for at in group if at != subroots[n]}
        if not owners:
            return {}
        choices = np.array(list(owners.values()))[:, None] + [-1, 0, 1]
        parents = np.array(subroots)[np.clip(choices, 0, len(subroots) - 1)]
        source, target = np.repeat(list(owners), 3), parents.ravel()
        odds = self._support(source, target)
        odds += OWN_SEGMENT * (self._topics[source] == self._topics[target])
        odds[self._sections[source] != self._sections[target]] = -np.inf
        best = odds.reshape(-1, 3).argmax(axis=1)
        return dict(zip(owners, parents[np.arange(len(best)), best].tolist(), strict=True))

    def _support(self, source: Positions, target: Positions) -> Floats:
        return self._models.support(self._passage, self._heads, source, target)

    def _link(self, at: int) -> Link:
        return Link.OPPOSE if self._grants[at] else Link.SUPPORT

    def _leaf_link(self, at: int, parent: int) -> Link:
        if self._passage.restates(np.array([at]), parent)[0]:
            return Link.RESTATE
        return through(self._link(at), self._link(parent))


def _units(parts: Sequence[list[Clause]], places: list[_Place], scores: list[float]) -> list[Unit]:
    """Spreads the sentences' places over their clauses."""
    clauses = [(at, *clause) for at, part in enumerate(parts) for clause in enumerate(part)]
    mains = [position for position, (_, _, clause) in enumerate(clauses) if not clause.concedes]
    units = []
    for at, number, clause in clauses:
        role, parent, link = _conceded(at, places[at]) if clause.concedes else places[at]
        position = None if parent is None else mains[parent]
        units.append(Unit(at, number, role, position, link, 0.0 if clause.concedes else scores[at]))
    return units


def _conceded(at: int, main: _Place) -> _Place:
    if main.role is Role.ASIDE:
        return main
    if main.role is Role.LEAF:  # there is no fourth level, so it stands beside its main clause
        return _Place(Role.LEAF, main.parent, through(Link.OPPOSE, main.link))
    return _Place(Role.SUBROOT if main.role is Role.ROOT else Role.LEAF, at, Link.OPPOSE)
