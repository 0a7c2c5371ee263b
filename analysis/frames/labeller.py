"""Names a verb's frame, then finds its elements and their roles (Kwon et al. 2006, 4.3)."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from analysis.frames.candidates import Candidate, candidates
from analysis.frames.classifiers import Floats, MaxEnt, Network
from analysis.frames.features import Features
from analysis.frames.lexicon import Lexicon
from analysis.frames.parser import Parse, Word
from analysis.frames.types import Element

WEIGHTS = Path(__file__).parent.parent / "weights" / "frames.npz"
LEAST_ROLE_PROBABILITY = 0.3


@dataclass
class Labeller:
    features: Features
    frames: MaxEnt
    roles: Network

    def frame(self, parse: Parse, verb: Word, unit: str) -> tuple[str, float]:
        """The likeliest of the unit's frames, and its probability."""
        frames = self.features.lexicon.units[unit]
        if len(frames) == 1:
            return frames[0], 1.0
        chances = self.frames.probabilities(self.features.frame_choice(parse, verb, unit))
        return frames[chances.argmax()], float(chances.max())

    def elements(self, parse: Parse, verb: Word, unit: str, frame: str) -> tuple[Element, ...]:
        """The likeliest spans first, so long as none overlap. A role can be in two parts."""
        spans = candidates(verb, parse)
        if not spans:
            return ()
        question = self.features.role_question(parse, verb, unit, frame, spans)
        chances = self.roles.probabilities(question)[:, 1:]
        best = chances.max(axis=1)
        roles = list(self.features.lexicon.roles[frame])
        chosen: list[tuple[Candidate, str]] = []
        for row in np.argsort(-best)[: np.count_nonzero(best >= LEAST_ROLE_PROBABILITY)]:
            span = spans[row]
            if all(span.first > other.last or other.first > span.last for other, _ in chosen):
                chosen.append((span, roles[chances[row].argmax()]))
        return tuple(
            Element(role, parse.words[span.first].start, parse.words[span.last].end)
            for span, role in sorted(chosen, key=lambda pair: pair[0].first)
        )

    def save(self, path: Path = WEIGHTS) -> None:
        names = {"lexicon": asdict(self.features.lexicon), "words": self.features.words}
        np.savez_compressed(
            path,
            names=np.frombuffer(json.dumps(names).encode(), np.uint8),
            frame_vocabulary=self.frames.vocabulary,
            frame_weights=self.frames.weights.astype(np.float16),
            frame_vectors=self.frames.class_vectors.astype(np.float16),
            role_vocabulary=self.roles.vocabulary,
            role_projection=self.roles.projection,
            **_shrink("role_embeddings", self.roles.embeddings),
            **_shrink("words", self.features.vectors.astype(np.float32)),
        )

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> "Labeller":
        with np.load(path, allow_pickle=False) as arrays:
            names = json.loads(arrays["names"].tobytes())
            words, embeddings = (
                arrays[name] * arrays[f"{name}_scales"] for name in ("words", "role_embeddings")
            )
            frames = MaxEnt(
                arrays["frame_vocabulary"],
                arrays["frame_weights"].astype(np.float32),
                arrays["frame_vectors"].astype(np.float32),
            )
            roles = Network(arrays["role_vocabulary"], embeddings, arrays["role_projection"])
        features = Features(Lexicon(**names["lexicon"]), names["words"], words.astype(np.float16))
        return cls(features, frames, roles)


def _shrink(name: str, rows: Floats) -> dict[str, Any]:
    """Five bits a weight, which the archive's compression then packs."""
    scales = np.abs(rows).max(axis=1, keepdims=True).clip(min=1e-6) / 15
    return {name: np.rint(rows / scales).astype(np.int8), f"{name}_scales": scales}
