"""TextTiling (Hearst 1997): cut a text where the likeness of neighbouring blocks dips."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from analysis.arguments.cues import Cue
from analysis.arguments.passage import Flags, Floats, Passage, Positions, is_item

BLOCK = 2  # sentences on each side of a gap; the paper too shrinks the blocks, for narrow topics
LONGEST_CLIMB = 3
SHALLOWEST_DIP = 0.05
UNRELATED = 0.02
NEW_PARAGRAPH = 0.25
NEW_POINT = 0.3  # "Also", "Second"
SAME_POINT = 0.15  # "This", "For example", "However"
_CONTINUES = [Cue.REFERS_BACK, Cue.EXAMPLE, Cue.CONTRAST, Cue.CONCLUSION]


def segments(passage: Passage, paragraphs: Positions, sections: Positions) -> list[Sequence[int]]:
    """Runs of sentences on one topic. None crosses into another section."""
    count = len(passage)
    if count < 2:
        return [range(count)]
    listed = _continues_list(passage)
    opens = (np.diff(paragraphs) != 0) & ~listed
    adds = passage.cues[1:, Cue.ADDITION]
    cohesion = (
        _block_likeness(passage)
        - NEW_PARAGRAPH * opens
        - NEW_POINT * adds
        + SAME_POINT * passage.cues[1:, _CONTINUES].any(axis=1)
    )
    edged = np.pad(cohesion, LONGEST_CLIMB, mode="edge")
    windows = np.lib.stride_tricks.sliding_window_view(edged, 2 * LONGEST_CLIMB + 1)
    left, right = windows[:, : LONGEST_CLIMB + 1], windows[:, LONGEST_CLIMB:]
    depth = left.max(axis=1) + right.max(axis=1) - 2 * cohesion
    valley = (cohesion <= left[:, -2]) & (cohesion <= right[:, 1])
    deep = depth > max(depth.mean() - depth.std() / 2, SHALLOWEST_DIP)
    # A list of unrelated points has no dips, since it has no peaks.
    turns = ((valley & deep) | (cohesion < UNRELATED)) & ~listed
    cuts = np.flatnonzero(turns | (np.diff(sections) != 0)) + 1
    return [range(start, end) for start, end in zip([0, *cuts], [*cuts, count], strict=True)]


def _continues_list(passage: Passage) -> Flags:
    """For each gap, whether a bullet or the rest of an unfinished sentence follows it."""
    return np.array(
        [
            is_item(after) or (before.endswith((":", ";", ",")) and after[:1].islower())
            for before, after in pairwise(passage.sentences)
        ]
    )


def _block_likeness(passage: Passage) -> Floats:
    """For each gap, the mean likeness of the pairs of sentences that span it."""
    gaps = np.arange(len(passage) - 1)
    total = np.zeros(len(gaps))
    for back in range(BLOCK):
        for ahead in range(1, BLOCK + 1):
            total += passage.likeness(
                np.maximum(gaps - back, 0), np.minimum(gaps + ahead, len(gaps))
            )
    return total / BLOCK**2
