"""Reads sentences for the frames of their main verbs, and for what they ask."""

from collections.abc import Iterator, Sequence

from spacy.language import Language

from analysis.abbreviations import word_set
from analysis.frames.labeller import Labeller
from analysis.frames.parser import Parse, Word, parse
from analysis.frames.requests import find_requests
from analysis.frames.syntax import is_negated, main_verbs
from analysis.frames.types import Element, Frame, Reading

# When no sense stands out, the verb is often used in one that FrameNet lacks.
LEAST_FRAME_PROBABILITY = 0.4
_ASKING_CUES = word_set("that to for please")
_QUESTION_CUES = word_set("why how what who when where whether if about question questions ? :")
_RELATIVES = word_set("that which who whom where")


class FrameReader:
    def __init__(self, parser: Language) -> None:
        self._parser = parser
        self._labeller = Labeller.load()

    def read(self, sentences: Sequence[str]) -> list[Reading]:
        return [
            Reading(tuple(self._frames(each)), find_requests(each))
            for each in parse(self._parser, sentences)
        ]

    def _frames(self, sentence: Parse) -> Iterator[Frame]:
        for verb in main_verbs(sentence):
            unit = self._labeller.features.lexicon.unit_of(verb, sentence)
            if not unit:
                continue
            name, probability = self._labeller.frame(sentence, verb, unit)
            if unit == "ask" and _asks_for_action(sentence, verb):
                name = "Request"
            elif probability < LEAST_FRAME_PROBABILITY:
                continue
            found = self._labeller.elements(sentence, verb, unit, name)
            if elements := tuple(_without_relatives(sentence.text, found)):
                yield Frame(name, unit, verb.start, verb.end, is_negated(verb, sentence), elements)


def _asks_for_action(sentence: Parse, verb: Word) -> bool:
    """FrameNet's texts mostly ask questions, but one who asks "that", "to" or "for" does not."""
    following = (word.lower for word in sentence.words[verb.index + 1 :])
    cue = next((word for word in following if word in _ASKING_CUES | _QUESTION_CUES), None)
    return cue in _ASKING_CUES


def _without_relatives(text: str, elements: Sequence[Element]) -> Iterator[Element]:
    """In "the crew who built it", "who" adds nothing to "the crew"."""
    for place, element in enumerate(elements):
        repeats = any(other.role == element.role for other in elements[:place])
        if not (repeats and text[element.start : element.end].lower() in _RELATIVES):
            yield element
