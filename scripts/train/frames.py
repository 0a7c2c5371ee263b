"""Rebuild analysis/weights/frames.npz from FrameNet 1.7.

    python -m scripts.train.frames ../shared/data

It reads no sentence of the dev or test documents.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from analysis.frames.candidates import candidates, trim
from analysis.frames.classifiers import Bags, MaxEnt
from analysis.frames.features import RUNNING_TEXT, Features
from analysis.frames.labeller import Labeller
from analysis.frames.lexicon import Lexicon
from analysis.frames.parser import Parse, Word, load_parser, parse
from analysis.frames.syntax import is_verb
from benchmarks.corpora.framenet import Annotation, FrameNet, read_framenet, target_of
from learning.encoder import Encoder
from scripts.train.frames_maxent import Case, fit_maxent
from scripts.train.frames_network import UNKNOWN, Lesson, Settings, fit_network

WORD_DIMENSIONS = 64
# The weight of an annotation from each source.
RATES = {RUNNING_TEXT: 2.0, "exemplar": 0.3, "definition": 1.0}
ROLES = Settings(
    width=96,
    passes=8,
    least_count=3,
    step=0.018,
    feature_dropout=0.25,
    hidden_dropout=0.2,
    members=2,
)

Example = tuple[str, Annotation, Parse, Word]


def build_features(corpus: FrameNet, parses: Mapping[str, Parse]) -> Features:
    """Word vectors are MiniLM's, reduced, so that reading needs no encoder."""
    roles = {frame: corpus.roles[frame] for frames in corpus.units.values() for frame in frames}
    texts = {each.text for each in corpus.train + corpus.exemplars}
    counts = Counter(word.lemma for text in texts for word in parses[text].words)
    listed = {word for words in corpus.words.values() for word in words if " " not in word}
    words = sorted(listed | {word for word, count in counts.items() if count > 2})
    vectors = PCA(WORD_DIMENSIONS, whiten=True, random_state=0).fit_transform(
        Encoder(threads=1).encode(words)
    )
    lexicon = Lexicon(roles, corpus.units, corpus.parents)
    return Features(lexicon, words, (vectors / 2).astype(np.float16))


def examples(corpus: FrameNet, parses: Mapping[str, Parse], lexicon: Lexicon) -> Iterator[Example]:
    sources = (corpus.train, corpus.exemplars, corpus.definitions)
    for source, annotations in zip(RATES, sources, strict=True):
        for annotation in annotations:
            sentence = parses[annotation.text]
            verb = target_of(annotation, sentence)
            if verb and not annotation.unit and is_verb(verb):
                annotation = annotation._replace(unit=lexicon.unit_of(verb, sentence) or "")
            if verb and annotation.frame in lexicon.units.get(annotation.unit, ()):
                yield source, annotation, sentence, verb


def fit_frames(corpus: FrameNet, features: Features, taught: list[Example]) -> MaxEnt:
    lexicon = features.lexicon
    cases = [
        Case(
            features.frame_choice(sentence, verb, annotation.unit, source),
            lexicon.units[annotation.unit].index(annotation.frame),
            RATES[source],
        )
        for source, annotation, sentence, verb in taught
        if len(lexicon.units[annotation.unit]) > 1
    ]
    traits = [
        [*lexicon.ancestors(frame), *(f"has {role}" for role in lexicon.core_roles(frame))]
        for frame in lexicon.roles
    ]
    themes = [sum(map(features.meaning, corpus.words[frame])) for frame in lexicon.roles]
    return fit_maxent(cases, Bags.of(traits), normalize(themes).astype(np.float32))


def role_lessons(features: Features, taught: list[Example]) -> Iterator[Lesson]:
    for source, annotation, sentence, verb in taught:
        roles = list(features.lexicon.roles[annotation.frame])
        truth = {}
        for role, start, end in annotation.elements:
            inside = [word.index for word in sentence.words if start <= word.start < end]
            if inside and role in roles:
                truth[trim(sentence, inside[0], inside[-1])] = 1 + roles.index(role)
        # A definition's example often marks only the role that it illustrates.
        unmarked = UNKNOWN if source == "definition" else 0
        if truth and (spans := candidates(verb, sentence)):
            answers = np.array([truth.get((span.first, span.last), unmarked) for span in spans])
            question = features.role_question(
                sentence, verb, annotation.unit, annotation.frame, spans, source
            )
            yield Lesson(question, answers, RATES[source])


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the frame and role classifiers.")
    parser.add_argument("data", type=Path, help="the folder that holds frames/")
    corpus = read_framenet(parser.parse_args().data)
    texts = dict.fromkeys(a.text for a in corpus.train + corpus.exemplars + corpus.definitions)
    parses = {each.text: each for each in parse(load_parser(), texts)}
    features = build_features(corpus, parses)
    taught = list(examples(corpus, parses, features.lexicon))
    frames = fit_frames(corpus, features, taught)
    roles = fit_network(list(role_lessons(features, taught)), ROLES)
    Labeller(features, frames, roles).save()


if __name__ == "__main__":
    main()
