"""Choose a letter's main claims, and the sentences that say them again."""

import math

import numpy as np

from analysis.arguments.asides import is_preamble
from analysis.arguments.cues import ASKS, CLAIMS, Cue
from analysis.arguments.passage import Floats, Passage, Positions

MOST_ROOTS = 12
FURTHER_ROOT = 0.0  # log odds
RESTATING = -1.0
SHORTEST_FURTHER_ROOT = 6  # words: "Stop this!" is no second request
REPEATED_SECTION = 1.5
PREAMBLE = 100.0


def choose_roots(
    passage: Passage, claims: Floats, topics: Positions, sections: Positions
) -> dict[int, int]:
    """Maps each root to itself, and each restatement to its root.

    `claims` are log odds, `topics` number the segments, and `sections` the parts under headings.
    """
    cues = passage.cues
    explicit = cues[:, [*ASKS, Cue.POSITION]].any(axis=1)
    claims = claims.copy()
    for at in np.flatnonzero(~cues[:, [*CLAIMS, Cue.CONCERN, Cue.BELIEF]].any(axis=1)):
        claims[at] -= PREAMBLE * is_preamble(passage.sentences[at])
    roots = [int(claims.argmax())]
    candidates = explicit & (claims > FURTHER_ROOT)
    candidates &= np.array([len(words) >= SHORTEST_FURTHER_ROOT for words in passage.words])
    budget = min(MOST_ROOTS, round(math.sqrt(len(passage)) * 0.85))
    ranks = claims.copy()
    everything = np.arange(len(passage))
    chosen: dict[int, int] = {}
    while True:
        root = roots[-1]
        again = passage.restates(everything, root) & (claims > RESTATING)
        for at in np.flatnonzero(again).tolist():
            chosen.setdefault(at, root)
        chosen[root] = root
        # One topic has one claim, unless a position is followed by what to do about it.
        same_kind = cues[:, Cue.POSITION] == cues[root, Cue.POSITION]
        same_side = cues[:, Cue.NEGATION] == cues[root, Cue.NEGATION]
        same_point = same_kind & (same_side | ~cues[:, Cue.POSITION])
        candidates &= ~again & ~((topics == topics[root]) & same_point)
        candidates[root] = False
        ranks -= REPEATED_SECTION * (sections == sections[root])
        if len(roots) >= budget or not candidates.any():
            return chosen
        roots.append(int(np.where(candidates, ranks, -np.inf).argmax()))
