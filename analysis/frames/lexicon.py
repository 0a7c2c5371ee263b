"""What FrameNet lists: the frames of each verb, the roles of each frame, and their kin."""

from dataclasses import dataclass

from analysis.abbreviations import word_set
from analysis.frames.parser import Parse, Word

LONGEST_UNIT = 4
# FrameNet lists these only as idioms, and a boat that goes under a bridge has not failed.
_MOVING = word_set("go get come pass run move")
_PATHS = word_set("through under over across by to up down in into out around back past")
# Listed only in a rare sense: to be Hamlet, to stack up against a rival.
_MISLEADING = ("be", "stack up")


@dataclass(frozen=True)
class Lexicon:
    roles: dict[str, dict[str, bool]]  # for each frame, whether each role is core
    units: dict[str, list[str]]  # the frames that each verb can evoke
    parents: dict[str, list[str]]  # of a frame, and of a role written "Frame.Role"

    def unit_of(self, verb: Word, parse: Parse) -> str | None:
        """The longest listed expression that starts at the verb: "give up" before "give"."""
        following = [word.lower for word in parse.words[verb.index + 1 : verb.index + LONGEST_UNIT]]
        if verb.lemma in _MOVING and not _PATHS.isdisjoint(following[:1]):
            return verb.lemma
        names = [" ".join([verb.lemma, *following[:n]]) for n in range(len(following), 0, -1)]
        # A particle makes another verb: to back up is not to back.
        particle = verb.dependent("prt")
        names.append(f"{verb.lemma} {particle.lower}" if particle else verb.lemma)
        unit = next((name for name in names if name in self.units), None)
        if unit == "make it" and verb.dependent("ccomp", "oprd"):  # "make it harder"
            return verb.lemma
        return None if unit in _MISLEADING else unit

    def core_roles(self, frame: str) -> list[str]:
        return [role for role, is_core in self.roles[frame].items() if is_core]

    def ancestors(self, name: str) -> list[str]:
        """Rare frames and roles learn from those that they inherit from."""
        found = [name]
        for each in found:
            found.extend(parent for parent in self.parents.get(each, ()) if parent not in found)
        return found
