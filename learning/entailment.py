"""Whether one text entails or contradicts another, by nli-deberta-v3-xsmall.

The published weights are quantised as they load and run by ONNX Runtime. The network is that of
He et al. (2021), whose attention scores content against relative position, both ways.
"""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from scipy.special import softmax
from tokenizers import Tokenizer

from learning.encoder import EncoderUnavailable, model_files, open_session, thread_count, token_ids
from learning.graph import Graph
from learning.types import Floats

REPOSITORY = "cross-encoder/nli-deberta-v3-xsmall"
WEIGHTS_FILE = "model.safetensors"

LAYERS, HEADS, HEAD_SIZE = 12, 6, 64
EPSILON = 1e-7
# Within this length, each distance between two tokens has an embedding of its own.
MAX_TOKENS = 128
MAX_HYPOTHESIS_TOKENS = 48
MAX_CHARACTERS = 2_000


class Entailer:
    """Reads the model from `folder`, or else from the hub's cache, fetching it if allowed."""

    def __init__(
        self, folder: Path | None = None, *, download: bool = True, threads: int = 0
    ) -> None:
        tokenizer, network = model_files(REPOSITORY, WEIGHTS_FILE, folder, download)
        self._threads = thread_count(threads)
        try:
            self._tokenizer = Tokenizer.from_file(tokenizer).compile()
            self._start, self._end = self._tokenizer.encode("", padding=None).ids
            weights = _read_weights(network)
            self._embeddings = weights["deberta.embeddings.word_embeddings.weight"]
            self._session = open_session(_Network(weights).serialise())
            self._judge_one(("test", "test"))
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise EncoderUnavailable(
                f"The files in {tokenizer.parent} are damaged or are not {REPOSITORY}: {error}"
            ) from error

    def judge(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """For each premise and hypothesis: the chances of contradiction, entailment and neither.

        Only the start of a long premise is read.
        """
        with ThreadPoolExecutor(self._threads) as executor:
            return np.array(list(executor.map(self._judge_one, pairs)), np.float32).reshape(-1, 3)

    def _judge_one(self, pair: tuple[str, str]) -> Floats:
        premise, hypothesis = (token_ids(self._tokenizer, text[:MAX_CHARACTERS]) for text in pair)
        tail = [self._end, *hypothesis[:MAX_HYPOTHESIS_TOKENS], self._end]
        ids = [self._start, *premise[: MAX_TOKENS - 1 - len(tail)], *tail]
        places = np.arange(len(ids), dtype=np.int64)
        offsets = places[:, None] - places + len(ids) - 1
        feed = {
            "tokens": self._embeddings[ids],
            "distances": np.arange(1 - len(ids), len(ids), dtype=np.int64) + MAX_TOKENS,
            "offsets": np.tile(offsets, (HEADS, 1, 1)),
            "reversed": np.tile(offsets.T, (HEADS, 1, 1)),
        }
        return np.asarray(softmax(self._session.run(None, feed)[0][0]), np.float32)


def _read_weights(path: Path) -> dict[str, Floats]:
    """A safetensors file, mapped: most of it is embeddings of words that never occur."""
    file = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(file[:8].tobytes(), "little")
    return {
        name: file[start:][slice(*entry["data_offsets"])].view(np.float32).reshape(entry["shape"])
        for name, entry in json.loads(file[8:start].tobytes()).items()
        if entry.get("dtype") == "F32"
    }


class _Network:
    def __init__(self, weights: dict[str, Floats]) -> None:
        self._weights = weights
        indexes = dict.fromkeys(("distances", "offsets", "reversed"), "int64")
        self._graph = Graph({"tokens": "float32", **indexes})
        positions = weights["deberta.encoder.rel_embeddings.weight"]
        positions = positions[len(positions) // 2 - MAX_TOKENS :][: 2 * MAX_TOKENS]
        centred = positions - positions.mean(axis=1, keepdims=True)
        gain, bias = self._pair("deberta.encoder.LayerNorm")
        self._positions = centred / np.sqrt(centred.var(axis=1)[:, None] + EPSILON) * gain + bias

    def serialise(self) -> bytes:
        add = self._graph.add
        rows = self._normalise("tokens", "deberta.embeddings")
        for layer in (f"deberta.encoder.layer.{number}" for number in range(LAYERS)):
            attended = self._attend(rows, f"{layer}.attention.self")
            rows = self._merge(rows, attended, f"{layer}.attention.output")
            inner = add("Gelu", self._linear(rows, f"{layer}.intermediate.dense"))
            rows = self._merge(rows, inner, f"{layer}.output")
        first = add("Gather", rows, [0])
        pooled = add("Gelu", add("Gemm", first, *self._pair("pooler.dense"), transB=1))
        return self._graph.serialise(add("Gemm", pooled, *self._pair("classifier"), transB=1))

    def _attend(self, rows: str, name: str) -> str:
        add = self._graph.add
        query, key, value = (
            add("Transpose", add("Reshape", part, [-1, HEADS, HEAD_SIZE]), perm=[1, 0, 2])
            for part in (self._linear(rows, f"{name}.{n}_proj") for n in ("query", "key", "value"))
        )
        by_key = self._by_position(key, f"{name}.query_proj", "reversed")
        scores = add(
            "Sum",
            add("MatMul", query, add("Transpose", key, perm=[0, 2, 1])),
            self._by_position(query, f"{name}.key_proj", "offsets"),
            add("Transpose", by_key, perm=[0, 2, 1]),
        )
        shares = add("Softmax", add("Mul", scores, np.float32((3 * HEAD_SIZE) ** -0.5)))
        mixed = add("Transpose", add("MatMul", shares, value), perm=[1, 0, 2])
        return add("Reshape", mixed, [-1, HEADS * HEAD_SIZE])

    def _by_position(self, content: str, projection: str, offsets: str) -> str:
        add = self._graph.add
        weights, bias = self._pair(projection)
        table = (self._positions @ weights.T + bias).reshape(-1, HEADS, HEAD_SIZE)
        needed = add("Gather", table.transpose(1, 0, 2), "distances", axis=1)
        scores = add("MatMul", content, add("Transpose", needed, perm=[0, 2, 1]))
        return add("GatherElements", scores, offsets, axis=2)

    def _merge(self, rows: str, update: str, name: str) -> str:
        total = self._graph.add("Add", rows, self._linear(update, f"{name}.dense"))
        return self._normalise(total, name)

    def _normalise(self, rows: str, name: str) -> str:
        gain, bias = self._pair(f"{name}.LayerNorm")
        return self._graph.add("LayerNormalization", rows, gain, bias, epsilon=EPSILON)

    def _linear(self, rows: str, name: str) -> str:
        return self._graph.linear(rows, *self._pair(name))

    def _pair(self, name: str) -> tuple[Floats, Floats]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
