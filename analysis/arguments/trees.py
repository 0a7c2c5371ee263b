"""Build a comment's argument tree."""

import re

import numpy as np
from numpy.typing import NDArray

from analysis.arguments.clauses import split_concession
from analysis.arguments.types import Letter, Link, Role, Unit

_CLAIM = re.compile(r"\b(?:oppose|support|urge|request|please|should)\b", re.IGNORECASE)


class TreeBuilder:
    def __init__(self, proposal: str, proposal_vector: NDArray[np.floating] | None) -> None:
        self._proposal = proposal, proposal_vector

    def build(self, letter: Letter) -> list[Unit]:
        parts = [
            (at, number, clause.concedes)
            for at, sentence in enumerate(letter.sentences)
            for number, clause in enumerate(split_concession(sentence))
        ]
        mains = [i for i, part in enumerate(parts) if not part[2]]
        if not mains:
            return []
        root = max(mains, key=lambda i: bool(_CLAIM.search(letter.sentences[parts[i][0]])))
        return [
            Unit(at, number, Role.ROOT, None, None, 0.9)
            if i == root
            else Unit(at, number, Role.SUBROOT, root, Link.OPPOSE if no else Link.SUPPORT, 0.1)
            for i, (at, number, no) in enumerate(parts)
        ]
