"""Group form letters under their master texts.

Each letter that no master explains yet looks up its kin in an index of shingles. The text they
share becomes a master if enough people sent it. A letter is only ever compared with masters,
so different letters cannot be chained together through intermediates.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.additions import MasterText, added_wordings, unsigned
from analysis.masters import Version, copies_needed, is_cover_note, is_questionnaire, shared_text
from analysis.shingles import (
    SHINGLE_WORDS,
    Letter,
    ShingleIndex,
    Shingler,
    Shingles,
    found_in,
    overlap,
)

__all__ = ["Assignment", "Found", "Letter", "added_wordings", "find_campaigns"]

# These three bound the work for one letter, however large the docket is.
PROBES = 64
HOLDERS_READ = 64
VOTERS = 24
# A campaign is sought only from letters of which at least this much is shared.
LEAST_SHARED = 0.1
# Fewer shingles than this can be a stock phrase, and do not tie a longer letter to a master.
TELLING_SHINGLES = 18
# The senders it takes for a rewritten or extended form letter to be a campaign of its own.
OFFSHOOT_COPIES = 5
# The senders it takes to believe in a form letter that only ever ends their own stories.
ENDING_COPIES = 5


class Assignment(NamedTuple):
    """An index into `Found.masters`, and the wordings that the letter's sender wrote."""

    campaign: int
    added: tuple[int, ...]


class Found(NamedTuple):
    """The known masters, then the new ones from the largest; an assignment for each letter."""

    masters: list[Letter]
    assignments: list[Assignment | None]


def find_campaigns(
    letters: Sequence[Letter],
    counts: Sequence[int],
    wordings: Sequence[str],
    known: Sequence[Letter] = (),
) -> Found:
    """Group distinct letters, of which `counts` comments each were sent, or add them to `known`."""
    shingler = Shingler(wordings)
    versions = [
        Version(letter, shingler.shingles(letter), count)
        for letter, count in zip(letters, counts, strict=True)
    ]
    # The most copied and then the shortest come first: they are the least edited.
    order = sorted(range(len(letters)), key=lambda n: _precedence(versions[n]))
    search = _Search([versions[n] for n in order], shingler, wordings)
    for master in known:
        search.resume(master)
    for seed in range(len(order)):
        search.propose(seed)

    members = search.members(len(known))
    sizes = {c: sum(counts[order[n]] for n in group) for c, group in members.items()}
    new = sorted((c for c in members if c >= len(known)), key=lambda c: -sizes[c])
    found = Found([], [None] * len(letters))
    for number, campaign in enumerate([*range(len(known)), *new]):
        found.masters.append(search.masters[campaign])
        text = MasterText(search.masters[campaign], wordings)
        for n in members.get(campaign, ()):
            found.assignments[order[n]] = Assignment(number, text.added(letters[order[n]]))
    return found


def _precedence(version: Version) -> tuple[int, int, bytes, Letter]:
    return -version.copies, len(version.shingles), version.shingles[:4].tobytes(), version.letter


class _Match(NamedTuple):
    """How a letter compares with a master, in shingles."""

    shared: int
    letter: int
    master: int

    @property
    def likeness(self) -> float:
        return self.shared / (self.letter + self.master - self.shared)

    @property
    def is_copy(self) -> bool:
        """The letter is mostly the master's text."""
        return self.shared >= 0.6 * self.letter

    @property
    def is_verbatim(self) -> bool:
        return self.likeness >= 0.9

    @property
    def belongs(self) -> bool:
        if self.shared < TELLING_SHINGLES:
            whole = self.shared == self.master >= TELLING_SHINGLES * 2 / 3
            return whole or self.shared >= 0.6 * max(self.letter, self.master)
        is_excerpt = self.shared >= max(0.8 * self.letter, self.master / 4)
        return self.shared >= self.master / 2 or is_excerpt


class _Search:
    """The masters so far, and each letter's matches. Letters go by their place in `versions`."""

    def __init__(
        self, versions: list[Version], shingler: Shingler, wordings: Sequence[str]
    ) -> None:
        self.masters: list[Letter] = []
        self._master_shingles: list[Shingles] = []
        self._versions = versions
        self._shingler = shingler
        self._wordings = wordings
        self._index = ShingleIndex([version.shingles for version in versions])
        self._copies = np.array([version.copies for version in versions], np.int64)
        self._sizes = np.array([len(version.shingles) for version in versions], np.int64)
        self._matches: dict[int, dict[int, _Match]] = {}
        self._unexplained = np.ones(len(versions), np.bool_)
        self._tried: set[Letter] = set()

    def _matching(self, master: Letter) -> dict[int, _Match]:
        """The letters that could belong to this master."""
        shingles = self._shingler.shingles(master)
        probes = shingles[:PROBES]
        holders, hits = self._index.holders(probes)
        matches = {}
        for n in holders[hits >= len(probes) / 6].tolist():
            letter = self._versions[n].shingles
            match = _Match(overlap(letter, shingles), len(letter), len(shingles))
            if match.belongs:
                matches[n] = match
        return matches

    def resume(self, master: Letter) -> None:
        """Let late letters join an existing campaign."""
        matches = self._matching(master)
        if is_questionnaire(master, self._wordings):
            matches = {n: match for n, match in matches.items() if match.is_verbatim}
        self._adopt(master, matches)

    def _adopt(self, master: Letter, matches: dict[int, _Match]) -> None:
        for n, match in matches.items():
            self._matches.setdefault(n, {})[len(self.masters)] = match
            if match.is_copy:
                self._unexplained[n] = False
        self._tried.add(master)
        self.masters.append(master)
        self._master_shingles.append(self._shingler.shingles(master))

    def propose(self, seed: int) -> None:
        """Start a campaign from this letter, if others share what no master explains in it."""
        kin = self._kin(seed) if self._unexplained[seed] else []
        if not kin:
            return
        master = shared_text([self._versions[n] for n in kin], self._shingler)
        needed = copies_needed(self._shingler.length(master))
        if master in self._tried or needed == float("inf"):
            return
        self._tried.add(master)
        if is_cover_note(master, self._wordings):
            return
        matches = {n: m for n, m in self._matching(master).items() if self._improves(n, m)}
        if 2 * self._senders([n for n in matches if n in self._matches]) > self._senders(
            [*matches]
        ):
            needed = max(needed, OFFSHOOT_COPIES)
        if members := self._founders(master, matches, needed):
            self._adopt(master, members)

    def members(self, known: int) -> dict[int, list[int]]:
        """Each letter goes to its likest master. New masters left with too few are dropped."""
        needed = [copies_needed(self._shingler.length(master)) for master in self.masters]
        dropped: set[int] = set()
        while True:
            members: dict[int, list[int]] = {}
            for n, matches in self._matches.items():
                if ranked := [(-m.likeness, c) for c, m in matches.items() if c not in dropped]:
                    members.setdefault(min(ranked)[1], []).append(n)
            deserted = {c for c in members if c >= known and self._senders(members[c]) < needed[c]}
            if not deserted:
                return dict(sorted(members.items()))
            dropped |= deserted

    def _kin(self, seed: int) -> list[int]:
        """The unexplained letters that share most with the seed, itself included."""
        shingles = self._versions[seed].shingles
        for campaign in self._matches.get(seed, ()):
            shingles = shingles[~found_in(shingles, self._master_shingles[campaign])]
        probes = shingles[:PROBES]
        holders, hits = self._index.holders(probes, HOLDERS_READ)
        # A very long letter has some of everybody's phrases.
        is_near = hits * len(shingles) >= LEAST_SHARED * len(probes) * self._sizes[holders]
        others = is_near & self._unexplained[holders] & (holders != seed)
        holders, hits = holders[others], hits[others]
        best = len(probes) if self._copies[seed] > 1 else int(hits.max(initial=0))
        if not best or best < LEAST_SHARED * len(probes):
            return []
        kin = [seed, *holders[hits >= 0.6 * best][: VOTERS - 1].tolist()]
        # Stock phrases are each shared with someone else; a form letter with the same people.
        copies = self._copies[kin]
        votes = copies @ np.array([found_in(probes, self._versions[n].shingles) for n in kin])
        share = np.count_nonzero(2 * votes > copies.sum()) / len(probes)
        needed = copies_needed(share * len(shingles) + SHINGLE_WORDS - 1)
        if share < 1 / 3:
            needed = max(needed, ENDING_COPIES)
        return kin if share >= LEAST_SHARED and copies.sum() >= needed else []

    def _improves(self, n: int, match: _Match) -> bool:
        """Whether no earlier master serves this letter as well."""
        earlier = self._matches.get(n, {}).values()
        return all(match.likeness > other.likeness for other in earlier)

    def _founders(
        self, master: Letter, matches: dict[int, _Match], needed: float
    ) -> dict[int, _Match]:
        """The letters that make a campaign of this master: none, if they merely quote it."""
        if is_questionnaire(master, self._wordings):
            copies = [n for n, match in matches.items() if match.is_verbatim]
            endings = []
        else:
            copies = [n for n, match in matches.items() if match.is_copy]
            # People answer what they quote, so a quotation does not end their letters.
            endings = [n for n in matches if self._ends_with(n, master)]
        fresh = self._senders([n for n in copies if self._unexplained[n]])
        senders = self._senders([*matches])
        if fresh >= needed:
            is_usual = self._senders([*{*copies, *endings}]) >= senders / 3
            return matches if is_usual else {n: matches[n] for n in copies}
        endings = [n for n in endings if n not in self._matches]
        is_telling = any(match.shared >= TELLING_SHINGLES for match in matches.values())
        if is_telling and self._senders(endings) >= max(needed, ENDING_COPIES, 0.8 * senders):
            return matches
        return {}

    def _ends_with(self, n: int, master: Letter) -> bool:
        return unsigned(self._versions[n].letter, self._wordings)[-1:] == master[-1:]

    def _senders(self, letters: list[int]) -> int:
        return int(self._copies[letters].sum())
