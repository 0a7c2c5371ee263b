"""What FrameNet lists: the frames of each verb, the roles of each frame, and their kin."""

from dataclasses import dataclass

from analysis.frames.parser import Parse, Word

LONGEST_UNIT = 4


@dataclass(frozen=True)
class Lexicon:
    roles: dict[str, dict[str, bool]]  # for each frame, whether each role is core
    units: dict[str, list[str]]  # the frames that each verb can evoke
    parents: dict[str, list[str]]  # of a frame, and of a role written "Frame.Role"

    def unit_of(self, verb: Word, parse: Parse) -> str | None:
        """The longest listed expression that starts at the verb: "give up" before "give"."""
        following = [word.lower for word in parse.words[verb.index + 1 : verb.index + LONGEST_UNIT]]
        names = [" ".join([verb.lemma, *following[:n]]) for n in range(len(following), 0, -1)]
        # A particle makes another verb: to back up is not to back.
        particle = verb.dependent("prt")
        names.append(f"{verb.lemma} {particle.lower}" if particle else verb.lemma)
        return next((name for name in names if name in self.units), None)

    def ancestors(self, name: str) -> list[str]:
        """Rare frames and roles learn from those that they inherit from."""
        found = [name]
        for each in found:
            found.extend(parent for parent in self.parents.get(each, ()) if parent not in found)
        return found
