"""The questions put to the two classifiers (Kwon et al. 2006, tables 8 and 9)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from analysis.frames.candidates import Candidate
from analysis.frames.classifiers import Bags, Choice, Question
from analysis.frames.lexicon import Lexicon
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
        self._classes = {frame: number for number, frame in enumerate(lexicon.roles)}
        self._blank = np.zeros(vectors.shape[1], np.float16)

    def frame_choice(
        self, parse: Parse, verb: Word, unit: str, source: str = RUNNING_TEXT
    ) -> Choice:
        """The vector is the verb's context, then the meanings of three dependents and the whole."""
        voice = is_passive(verb)
        agent, patient = subject_of(verb), verb.dependent("dobj")
        if voice:
            agent, patient = verb.dependent("agent"), agent
        shapes = [
            source,
            f"voice {voice}",
            f"pattern {_subcategorization(verb)}",
            f"tag {verb.tag}",
            f"after {_neighbour(parse, verb.index + 1)}",
            f"agent {agent and _sort(_content(agent))}",
            f"patient {patient and _sort(_content(patient))}",
            *(f"child {_kind(child)}" for child in verb.children),
        ]
        words = [f"word {_content(child).lemma}" for child in verb.children]
        frames = self.lexicon.units[unit]
        options = [
            [
                *(f"frame {name}" for name in self.lexicon.ancestors(frame)),
                *(f"has {role}" for role in self.lexicon.core_roles(frame)),
                *(f"frame {frame} {shape}" for shape in shapes),
                *(f"sense {unit} {frame} {clue}" for clue in ("", *shapes, *words)),
            ]
            for frame in frames
        ]
        other = verb.dependent("prep", "xcomp", "ccomp", "acomp", "attr")
        meanings = [self.meaning(_content(w).lemma if w else "") for w in (agent, patient, other)]
        topic = np.mean([self.meaning(word.lemma) for word in parse.words], axis=0) * 2
        vector = np.concatenate([parse.contexts[verb.index], *meanings, topic])
        return Choice([self._classes[frame] for frame in frames], Bags.of(options), vector)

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
                    f"last {last.lower}",
                    f"inner {' '.join(child.dep for child in head.children[:3])}",
                    f"between {_between(verb, span)} {kind}",
                    f"last tag {last.tag}",
                    f"left {_neighbour(parse, span.first - 1)}",
                    f"right {_neighbour(parse, span.last + 1)}",
                    f"right {_neighbour(parse, span.last + 1)} {span.cut == 'whole'} {frame}",
                    f"gap {is_before} {gap.bit_length()}",
                    f"length {(span.last - span.first).bit_length()}",
                ]
            )
            vectors += [
                parse.contexts[head.index],
                self.meaning(content.lemma),
                self.meaning(verb.lemma),
            ]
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

    def meaning(self, lemma: str) -> NDArray[np.float16]:
        row = self._rows.get(lemma)
        return self._blank if row is None else self.vectors[row]


def _content(word: Word) -> Word:
    """The noun of a prepositional phrase."""
    return word.dependent("pobj", "pcomp") or word


def _sort(word: Word) -> str:
    """A pronoun tells a person from a thing, as its tag does not."""
    return word.lemma if word.tag == "PRP" else word.tag


def _kind(word: Word) -> str:
    marker = word if word.dep in ("prep", "prt") else word.dependent("mark")
    if not marker and (auxiliary := word.dependent("aux")) and auxiliary.tag == "TO":
        marker = auxiliary
    return f"{word.dep}:{marker.lower}" if marker else word.dep


def _between(verb: Word, span: Candidate) -> str:
    """The verb's dependents that stand nearer to it than the span does."""
    return " ".join(
        child.dep
        for child in verb.children
        if verb.index < child.index < span.first or span.last < child.index < verb.index
    )


def _subcategorization(verb: Word) -> str:
    return " ".join(child.dep for child in verb.dependents(*_COMPLEMENTS))


def _neighbour(parse: Parse, index: int) -> str:
    if not 0 <= index < len(parse.words):
        return ""
    word = parse.words[index]
    return word.lower if word.tag in ("IN", "TO", "RP", "CC", ",") else word.tag
