"""Choose a letter's main claims, and the sentences that say them again."""

import math
import re

import numpy as np

from analysis.arguments.asides import is_preamble
from analysis.arguments.cues import ASKS, CLAIMS, Cue
from analysis.arguments.passage import Flags, Floats, Passage, Positions

MOST_ROOTS = 12
LONG_LETTER = 25  # sentences
SHORTEST_FURTHER_ROOT = 6  # words: "Stop this!" is no second request
# The rest are log odds.
FURTHER_ROOT = 0.3
FURTHER_ROOT_IN_PASSING = 1.2  # reasons too say "should"
CERTAIN_ROOT = 5.0  # in practice, one that a person made a root in another comment
RESTATING = -1.0
OUTRIGHT = 1.5
VERDICT = 0.7
EMPTY = 1.0
ANECDOTE = 1.5
QUOTED_QUESTION = 8.0  # writers copy the notice's numbered questions, and answer below them
SIGNPOST = 2.5
REPEATED_SECTION = 1.0
PREAMBLE = 10.0
ABOUT_THE_WRITER = 2.5  # an introduction that goes on to an opinion, or a shrug

_ADDRESSED = re.compile(
    r"""(?: ^\W* | ^\w{1,4}[.)]\s | ^o\s | [,:;]\s | \b(?:believe|think)\s(?:that\s)? )
        (?: [A-Z]{3,6} | [Yy]ou | [Tt]he \s (?: [A-Z][\w.]* \s? ){1,4}
          | [Tt]h(?:e|is) \s (?: \w+ \s )?
            (?: agency | department | rules? | regulations? | proposal | definition | guidance )
            (?: \s [^,.]{1,50}? )?? )
        \s (?: (?: also | therefore | \w+ly ) \s )? (?i: should | must | needs \s to ) \b""",
    re.VERBOSE,
)
_REPORTED = re.compile(r"\b(?:whether|\w{4,}(?:s|ed)\s+that)\b.{0,200}\b(?:should|must)\b")
_SHRUG = re.compile(r"^\W*I(?: am|['’]m| do)(?: not|n['’]t) (?:sure|know)\b")
_SIGNPOST = re.compile(
    r"""^ \W* (?: \w+, \s )? (?: (?: section | part ) \s [IVX\d]+ \s (?! should | must | would )
                               | this \s section \s (?! should | must | would ) )
        | \b following \s questions \b
        | \b (?: discussed | described | listed | , ) \s? (?: below | above ) [.,] (?! \s we )""",
    re.VERBOSE | re.IGNORECASE,
)


def is_signpost(sentence: str) -> bool:
    """Whether a sentence points to another part of the letter, where the point itself is made."""
    return bool(_SIGNPOST.search(sentence))


def outright(passage: Passage) -> Flags:
    """Which sentences state the writer's position, or tell the agency what to do."""
    addressed = np.array([bool(_ADDRESSED.search(text)) for text in passage.sentences], bool)
    found: Flags = addressed | passage.cues[:, [Cue.POSITION, Cue.REQUEST]].any(axis=1)
    return found


def for_rule_writers(passage: Passage, claims: Floats) -> Floats:
    """Moves the model's log odds toward the claims that an agency has to answer."""
    cues = passage.cues
    empty = _bare(passage) & ~cues[:, Cue.POSITION]
    signposts = np.array([is_signpost(sentence) for sentence in passage.sentences])
    preambles = np.array([is_preamble(sentence) for sentence in passage.sentences])
    shrugs = np.array([bool(_SHRUG.match(sentence)) for sentence in passage.sentences])
    direct = outright(passage)
    personal = np.array([words[:1] in (["i"], ["we"]) for words in passage.words])
    plain = ~cues[:, [*CLAIMS, Cue.CONCERN, Cue.BELIEF]].any(axis=1)
    moved: Floats = (
        claims
        + OUTRIGHT * direct
        + VERDICT * cues[:, Cue.VERDICT]
        - EMPTY * empty
        - ANECDOTE * (personal & plain & ~cues[:, [Cue.FORECAST, Cue.NEGATION]].any(axis=1))
        - SIGNPOST * signposts
        - QUOTED_QUESTION * cues[:, [Cue.ADDITION, Cue.QUESTION]].all(axis=1)
        - ABOUT_THE_WRITER * ((preambles | shrugs) & ~direct)
        - PREAMBLE * (preambles & plain)
    )
    return moved


def choose_roots(
    passage: Passage, claims: Floats, topics: Positions, sections: Positions
) -> dict[int, int]:
    """Maps each root to itself, and each restatement to its root.

    `claims` are log odds, `topics` number the runs on one topic, `sections` those under a heading.
    """
    position, negation = passage.cues[:, Cue.POSITION], passage.cues[:, Cue.NEGATION]
    direct = outright(passage)
    candidates = _further_roots(passage, claims, direct)
    asking_sections = len(set(sections[candidates & direct]))
    positions = len(set(negation[candidates & position]))
    budget = min(MOST_ROOTS, max(round(0.85 * math.sqrt(len(passage))), asking_sections, positions))
    everything = np.arange(len(passage))
    bare = _bare(passage)
    ranks = claims.copy()
    chosen: dict[int, int] = {}
    root = int(claims.argmax())
    for _ in range(budget):
        same_position = position & position[root] & (negation == negation[root])
        again = passage.restates(everything, root) | (same_position & bare)
        again &= claims > RESTATING
        for at in [root, *np.flatnonzero(again).tolist()]:
            chosen.setdefault(at, root)
        # One topic has one claim, unless it holds a position and a request, or both positions.
        same_point = (position == position[root]) & ((negation == negation[root]) | ~position)
        candidates &= ~again & ~((topics == topics[root]) & same_point)
        same_section = sections == sections[root]
        if len(passage) >= LONG_LETTER:
            candidates &= direct | ~same_section
        if not candidates.any():
            break
        ranks -= REPEATED_SECTION * same_section
        root = int(np.where(candidates, ranks, -np.inf).argmax())
    return chosen


def _bare(passage: Passage) -> Flags:
    """Which sentences name no subject, as in "I oppose this"."""
    return np.array([len(terms) < 2 for terms in passage.terms])


def _further_roots(passage: Passage, claims: Floats, direct: Flags) -> Flags:
    cues = passage.cues
    reported = np.array([bool(_REPORTED.search(sentence)) for sentence in passage.sentences])
    asks = cues[:, ASKS].any(axis=1) & ~cues[:, [Cue.QUESTION, Cue.REPORT]].any(axis=1) & ~reported
    strong = (direct & (claims > FURTHER_ROOT)) | (asks & (claims > FURTHER_ROOT_IN_PASSING))
    strong |= claims > CERTAIN_ROOT
    long_enough = np.array([len(words) >= SHORTEST_FURTHER_ROOT for words in passage.words])
    found: Flags = strong & (long_enough | cues[:, Cue.POSITION])
    return found
