"""spaCy's parse of each sentence, as plain trees that point back into the sentence's own text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc

MODEL = "en_core_web_sm"
# Past this a "sentence" is a table or a list, and its parse means nothing.
MOST_CHARACTERS = 2000
MOST_WORDS = 200
_PIPES = ("tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer")
_UNREADABLE = re.compile("[\x00-\x1f\ud800-\udfff]")
_CLINGS = re.compile(r"[.,;:!?)%]|n't|'(?:s|re|ve|ll|d|m)")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


class ParserUnavailable(Exception):
    pass


@dataclass(slots=True, eq=False, repr=False)
class Word:
    """`start` and `end` count code points; `first` and `last` index the words of its subtree."""

    index: int
    start: int
    end: int
    lower: str
    lemma: str
    tag: str
    dep: str
    first: int
    last: int
    head: "Word | None" = None
    children: list["Word"] = field(default_factory=list)

    def dependents(self, *deps: str) -> list["Word"]:
        return [child for child in self.children if child.dep in deps]

    def dependent(self, *deps: str) -> "Word | None":
        return next((child for child in self.children if child.dep in deps), None)

    def lineage(self) -> Iterator["Word"]:
        """The word, then its heads up to the root."""
        word: Word | None = self
        while word:
            yield word
            word = word.head


@dataclass(slots=True)
class Parse:
    text: str
    words: list[Word]
    contexts: NDArray[np.float16]  # the parser's own vector for each word

    def quote(self, first: int, last: int) -> str:
        return self.text[self.words[first].start : self.words[last].end]


def load_parser(folder: Path | None = None) -> Language:
    """The installed English model, or a copy of it in a folder."""
    try:
        parser = spacy.load(folder or MODEL, exclude=["ner", "senter"])
    except Exception as error:  # a damaged model fails in any of spaCy's many readers
        raise ParserUnavailable(f"Cannot load {folder or MODEL}: {error}") from error
    # The classifiers read this model's vectors and labels, and would misread another's.
    name = f"{parser.meta['lang']}_{parser.meta['name']}"
    if name != MODEL or not set(_PIPES) <= set(parser.pipe_names):
        raise ParserUnavailable(f"{folder} does not hold the whole of {MODEL}.")
    return parser


def parse(parser: Language, sentences: Iterable[str]) -> Iterator[Parse]:
    prepared = (_tokenize(parser, sentence) for sentence in sentences)
    for doc, (text, starts) in parser.pipe(prepared, as_tuples=True, batch_size=64):
        words = [
            Word(
                token.i,
                start,
                start + len(token),
                token.lower_,
                token.lemma_.lower(),
                token.tag_,
                token.dep_,
                token.left_edge.i,
                token.right_edge.i,
            )
            for token, start in zip(doc, starts, strict=True)
        ]
        for token, word in zip(doc, words, strict=True):
            if token.head.i != token.i:
                word.head = words[token.head.i]
                word.head.children.append(word)
        yield Parse(text, words, np.asarray(doc.tensor, dtype=np.float16))


def _tokenize(parser: Language, text: str) -> tuple[Doc, tuple[str, list[int]]]:
    """Line breaks and shouting mislead the parser, so it sees neither. Offsets are kept."""
    plain = _UNREADABLE.sub(" ", text[:MOST_CHARACTERS]).translate(_PLAIN_QUOTES)
    plain = plain.replace("``", ' "').replace("''", '" ')
    if plain.isupper() and len(plain.capitalize()) == len(plain):
        plain = plain.capitalize()
    tokens = [token for token in parser.make_doc(plain) if not token.is_space][:MOST_WORDS]
    spaces = [
        token.idx + len(token) < following.idx and not _CLINGS.fullmatch(following.text)
        for token, following in pairwise(tokens)
    ]
    words = [token.text for token in tokens]
    doc = Doc(parser.vocab, words=words, spaces=[*spaces, False][: len(words)])
    for copy, token in zip(doc, tokens, strict=True):
        copy.norm_ = token.norm_
    return doc, (text, [token.idx for token in tokens])
