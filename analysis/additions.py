"""Tell what the sender of a form letter wrote from what the campaign supplied."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import accumulate, groupby

from analysis.courtesies import is_bare_name
from analysis.sentences import fold
from analysis.shingles import Letter, Wordings

# Marks that carry meaning stay: "1.5" is not "15", nor "-5%" "5".
_TYPOGRAPHY = re.compile(r"(?!(?<=\d)[./:-]\d|(?<!\w)[.-]\d)[^\w$%<>=\U0001f300-\U0001faff]|_")
_OPENING = 4


def spelling(text: str) -> str:
    """What is left of a text without its case, spacing and punctuation."""
    return _TYPOGRAPHY.sub("", fold(text).replace("–", "-").replace("−", "-"))


def unsigned(letter: Letter, wordings: Wordings) -> Letter:
    """Without a bare name at its end, which the splitter has too little evidence to hide."""
    return letter[:-1] if letter and is_bare_name(wordings[letter[-1]]) else letter


class MasterText:
    """A master, ready to be compared with many letters."""

    def __init__(self, master: Letter, wordings: Wordings) -> None:
        self._master = frozenset(master)
        self._wordings = wordings

    def added(self, letter: Letter) -> tuple[int, ...]:
        added: list[int] = []
        for is_supplied, run in groupby(
            unsigned(letter, self._wordings), self._master.__contains__
        ):
            if not is_supplied:
                added += self._not_respelt(list(run))
        return tuple(added)

    @cached_property
    def _by_opening(self) -> dict[str, list[str]]:
        sentences = defaultdict(list)
        for wording in self._master:
            if spelt := spelling(self._wordings[wording]):
                sentences[spelt[:_OPENING]].append(spelt)
        return sentences

    def _not_respelt(self, run: list[int]) -> list[int]:
        """Drop the sentences that, alone or together, spell whole sentences of the master.

        A part of one will not do: "close the bridge" is a part of "Do not close the bridge".
        """
        spellings = [spelling(self._wordings[wording]) for wording in run]
        text = "".join(spellings)
        bounds = [0, *accumulate(map(len, spellings))]
        ends = set(bounds)
        added, supplied_to = [], 0
        for wording, start, end in zip(run, bounds, bounds[1:], strict=False):
            if start >= supplied_to:
                supplied_to = max(self._reach(text, start) & ends)
            if end > supplied_to:
                added.append(wording)
        return added

    def _reach(self, text: str, start: int) -> set[int]:
        """Every place that the master's sentences, laid end to end from `start`, arrive at."""
        reached, pending = {start}, [start]
        while pending:
            at = pending.pop()
            for size in range(1, _OPENING + 1):
                for sentence in self._by_opening.get(text[at : at + size], ()):
                    end = at + len(sentence)
                    if end not in reached and text.startswith(sentence, at):
                        reached.add(end)
                        pending.append(end)
        return reached


def added_wordings(master: Letter, letter: Letter, wordings: Wordings) -> tuple[int, ...]:
    """The letter's sentences that are new or differ from the master's in any word, in order."""
    return MasterText(master, wordings).added(letter)
