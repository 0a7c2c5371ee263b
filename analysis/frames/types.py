"""What a sentence's frames are made of. Light enough for the web process to import."""

from typing import NamedTuple


class Element(NamedTuple):
    role: str
    start: int
    end: int


class Frame(NamedTuple):
    """Offsets count the sentence's code points."""

    name: str
    lemma: str
    start: int
    end: int
    negated: bool
    elements: tuple[Element, ...]


class Request(NamedTuple):
    """Who asks whom to do what, in the sentence's own words. An unnamed party is empty."""

    speaker: str
    addressee: str
    action: str
    negated: bool


class Reading(NamedTuple):
    frames: tuple[Frame, ...]
    requests: tuple[Request, ...]
