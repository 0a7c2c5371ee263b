"""The questions put to the two classifiers (Kwon et al. 2006, tables 8 and 9)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from analysis.frames.candidates import Candidate
from analysis.frames.lexicon import Lexicon
from analysis.frames.network import Bags, Question
from analysis.frames.parser import Parse, Word
from analysis.frames.syntax import is_passive, subject_of

# FrameNet's running text has the senses and the roles in their natural proportions, and its
# examples do not. Each question names its source, so that the classifiers can tell them apart.
RUNNING_TEXT = "text"
_COMPLEMENTS = ("dobj", "dative", "ccomp", "xcomp", "acomp", "attr", "oprd", "prep", "prt", "agent")


class Features:
    def __init__(
        self, lexicon: Lexicon, words: Sequence[str], vectors: NDArray[np.float16]
    ) -> None:
        self.lexicon = lexicon
        self.words = words
        self.vectors = vectors
        self._rows = {word: row for row, word in enumerate(words)}
        self._blank = np.zeros(vectors.shape[1], np.float16)

    def frame_question(
        self, parse: Parse, verb: Word, unit: str, source: str = RUNNING_TEXT
    ) -> Question:
        """One row, with an option for each of the unit's frames."""
        voice, pattern = is_passive(verb), _subcategorization(verb)
        subject, patient = subject_of(verb), verb.dependent("dobj")
        if voice:
            subject, patient = verb.dependent("agent"), subject
        shapes = [f"voice {voice}", f"pattern {pattern}", f"tag {verb.tag}"]
        for child in verb.children:
            shapes.append(f"child {_kind(child)}")
        shapes.append(f"after {_neighbour(parse, verb.index + 1)}")
        row = ["bias", f"source {source}", f"unit {unit}", f"dep {verb.dep}", *shapes]
        row.append(f"before {_neighbour(parse, verb.index - 1)}")
        for child in verb.children:
            content = _content(child)
            row += [f"word {child.dep} {content.lemma}", f"tag {child.dep} {content.tag}"]
            shapes.append(f"word {content.lemma}")
        options = [
            [
                *(f"frame {name}" for name in self.lexicon.ancestors(frame)),
                *(f"has {role}" for role, core in self.lexicon.roles[frame].items() if core),
                f"sense {unit} {frame}",
                f"sense {unit} {frame} {source}",
                f"frame {frame} {source}",
                *(f"sense {unit} {frame} {shape}" for shape in shapes),
            ]
            for frame in self.lexicon.units[unit]
        ]
        other = verb.dependent("prep", "xcomp", "ccomp", "acomp", "attr")
        meanings = [self._meaning(word and _content(word)) for word in (subject, patient, other)]
        topic = np.mean([self._meaning(word) for word in parse.words], axis=0) * 2
        vector = np.concatenate([parse.contexts[verb.index], *meanings, topic])
        return Question(Bags.of([row]), vector[None], Bags.of(options))

    def role_question(
        self,
        parse: Parse,
        verb: Word,
        unit: str,
        frame: str,
        spans: Sequence[Candidate],
        source: str = RUNNING_TEXT,
    ) -> Question:
        """A row for each span. The options are "no element", then the frame's roles."""
        voice, subject = is_passive(verb), subject_of(verb)
        shared = [
            f"source {source}",
            f"unit {unit}",
            f"voice {voice} {verb.tag} {verb.dep}",
            *(f"evokes {name}" for name in self.lexicon.ancestors(frame)[:3]),
        ]
        pattern = _subcategorization(verb)
        has_object = bool(verb.dependent("dobj"))
        rows, vectors = [], []
        for span in spans:
            head, content = span.head, _content(span.head)
            first, last = parse.words[span.first], parse.words[span.last]
            is_before = span.last < verb.index
            gap = verb.index - span.last if is_before else span.first - verb.index
            kind = "subject" if head is subject else _kind(head)
            function = f"{kind} {voice} {is_before}"
            rows.append(
                [
                    *shared,
                    f"path {span.path}",
                    f"path {span.path} {voice} {head is subject} {span.cut}",
                    f"steps {span.path.count('^')} {span.path.count('>')} {head is subject}",
                    f"cut {span.cut}",
                    f"function {function}",
                    f"function {function} {has_object}",
                    f"function {function} {pattern}",
                    f"function {function} {frame}",
                    f"function {function} {unit}",
                    f"head {head.lemma}",
                    f"head tag {head.tag} {content.tag}",
                    f"governor {head.head.lemma if head.head and head.head is not verb else ''}",
                    f"content {content.lemma}",
                    f"first {first.lower}",
                    f"first tag {first.tag}",
                    f"last tag {last.tag}",
                    f"left {_neighbour(parse, span.first - 1)}",
                    f"right {_neighbour(parse, span.last + 1)}",
                    f"right {_neighbour(parse, span.last + 1)} {span.cut == 'whole'} {frame}",
                    f"gap {is_before} {gap.bit_length()}",
                    f"length {(span.last - span.first).bit_length()}",
                ]
            )
            vectors += [parse.contexts[head.index], self._meaning(content), self._meaning(verb)]
        matrix = np.concatenate(vectors).reshape(len(spans), -1)
        return Question(Bags.of(rows), matrix, Bags.of(self._role_options(frame)))

    def _role_options(self, frame: str) -> list[list[str]]:
        options = [["no role"]]
        for place, (role, is_core) in enumerate(self.lexicon.roles[frame].items()):
            kin = self.lexicon.ancestors(f"{frame}.{role}")
            options.append(
                [
                    f"core {is_core}",
                    # FrameNet tends to list a frame's subject first.
                    f"core {is_core} {min(place, 3)}",
                    f"name {role} {is_core}",
                    *sorted({f"name {name.partition('.')[2]}" for name in kin}),
                    *(f"role {name}" for name in kin),
                ]
            )
        return options

    def _meaning(self, word: Word | None) -> NDArray[np.float16]:
        row = self._rows.get(word.lemma) if word else None
        return self._blank if row is None else self.vectors[row]


def _content(word: Word) -> Word:
    """The noun of a prepositional phrase."""
    return word.dependent("pobj", "pcomp") or word


def _kind(word: Word) -> str:
    marker = word if word.dep in ("prep", "prt") else word.dependent("mark")
    if not marker and (auxiliary := word.dependent("aux")) and auxiliary.tag == "TO":
        marker = auxiliary
    return f"{word.dep}:{marker.lower}" if marker else word.dep


def _subcategorization(verb: Word) -> str:
    return " ".join(child.dep for child in verb.dependents(*_COMPLEMENTS))


def _neighbour(parse: Parse, index: int) -> str:
    if not 0 <= index < len(parse.words):
        return ""
    word = parse.words[index]
    return word.lower if word.tag in ("IN", "TO", "RP", "CC", ",") else word.tag
