"""Names a verb's frame, then finds its elements and their roles (Kwon et al. 2006, 4.3)."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from analysis.frames.candidates import Candidate, candidates
from analysis.frames.features import Features
from analysis.frames.lexicon import Lexicon
from analysis.frames.network import Floats, Network
from analysis.frames.parser import Parse, Word
from analysis.frames.syntax import RELATIVES
from analysis.frames.types import Element

WEIGHTS = Path(__file__).parent.parent / "weights" / "frames.npz"
LEAST_ROLE_PROBABILITY = 0.3


@dataclass
class Labeller:
    features: Features
    frames: Network
    roles: Network

    def frame(self, parse: Parse, verb: Word, unit: str) -> str:
        frames = self.features.lexicon.units[unit]
        if len(frames) == 1:
            return frames[0]
        question = self.features.frame_question(parse, verb, unit)
        return frames[self.frames.probabilities(question).argmax()]

    def elements(self, parse: Parse, verb: Word, unit: str, frame: str) -> tuple[Element, ...]:
        """The likeliest spans first, so long as none overlap and no core role is filled twice."""
        spans = candidates(verb, parse)
        if not spans:
            return ()
        question = self.features.role_question(parse, verb, unit, frame, spans)
        chances = self.roles.probabilities(question)[:, 1:]
        roles = list(self.features.lexicon.roles[frame].items())
        chosen: list[tuple[Candidate, str]] = []
        likely = np.argwhere(chances >= LEAST_ROLE_PROBABILITY).tolist()
        for row, column in sorted(likely, key=lambda cell: -chances[*cell]):
            span, (role, is_core) = spans[row], roles[column]
            if not any(
                (span.first <= other.last and other.first <= span.last)
                or (
                    is_core and role == taken and not _is_relative(span) and not _is_relative(other)
                )
                for other, taken in chosen
            ):
                chosen.append((span, role))
        return tuple(
            Element(role, parse.words[span.first].start, parse.words[span.last].end)
            for span, role in sorted(chosen, key=lambda pair: pair[0].first)
        )

    def save(self, path: Path = WEIGHTS) -> None:
        names = {"lexicon": asdict(self.features.lexicon), "words": self.features.words}
        arrays: dict[str, Any] = {"names": np.frombuffer(json.dumps(names).encode(), np.uint8)}
        arrays |= _shrink("words", self.features.vectors.astype(np.float32))
        for name, network in (("frames", self.frames), ("roles", self.roles)):
            arrays |= _shrink(name, network.embeddings)
            arrays[f"{name}_vocabulary"] = network.vocabulary
            arrays[f"{name}_projection"] = network.projection
        np.savez_compressed(path, **arrays)

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> "Labeller":
        with np.load(path, allow_pickle=False) as arrays:
            names = json.loads(arrays["names"].tobytes())
            words, *embeddings = (
                arrays[name] * arrays[f"{name}_scales"] for name in ("words", "frames", "roles")
            )
            frames, roles = (
                Network(arrays[f"{name}_vocabulary"], rows, arrays[f"{name}_projection"])
                for name, rows in zip(("frames", "roles"), embeddings, strict=True)
            )
        features = Features(Lexicon(**names["lexicon"]), names["words"], words.astype(np.float16))
        return cls(features, frames, roles)


def _is_relative(span: Candidate) -> bool:
    """FrameNet gives "the bridge" and "which" the same role."""
    return span.head.lower in RELATIVES


def _shrink(name: str, rows: Floats) -> dict[str, Any]:
    """Five bits a weight are as accurate as 32."""
    scales = np.abs(rows).max(axis=1, keepdims=True).clip(min=1e-6) / 15
    return {name: np.rint(rows / scales).astype(np.int8), f"{name}_scales": scales}
