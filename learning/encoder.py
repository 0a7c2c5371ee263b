"""Sentence vectors from all-MiniLM-L6-v2, quantised to int8 and run by ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from learning.rows import spread

DIMENSIONS = 384
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TOKENIZER_FILE = "tokenizer.json"
NETWORK_FILE = "onnx/model_quantized.onnx"

CHUNK_TOKENS = 126  # with [CLS] and [SEP], the length that the model was trained on
MAX_CHUNKS = 8
MAX_CHARACTERS = 8_000
HUB_TIMEOUT_SECONDS = 5


class EncoderUnavailable(Exception):
    """The model cannot be found or loaded. The message is written for an admin."""


class Encoder:
    """Reads the model from `folder`, or else from the hub's cache, fetching it if allowed."""

    def __init__(
        self, folder: Path | None = None, *, download: bool = True, threads: int = 0
    ) -> None:
        tokenizer, network = model_files(REPOSITORY, NETWORK_FILE, folder, download)
        self._threads = thread_count(threads)
        try:
            self._tokenizer = Tokenizer.from_file(tokenizer).compile()
            self._session = open_session(network)
            self._start, self._end = self._tokenizer.encode("", padding=None).ids
            self._encode_one("test")
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise EncoderUnavailable(
                f"The files in {tokenizer.parent} are damaged or are not {REPOSITORY}: {error}"
            ) from error

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit row for each text."""
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        # The int8 model scales its activations over the whole batch, so a batch would make a
        # vector depend on its companions. Texts run singly, and the threads take one each.
        with ThreadPoolExecutor(self._threads) as executor:
            for row, vector in enumerate(executor.map(self._encode_one, texts)):
                vectors[row] = vector
        return vectors

    def _encode_one(self, text: str) -> NDArray[np.float32]:
        tokens = token_ids(self._tokenizer, _abridge(text))
        chunks = max(1, -(-len(tokens) // CHUNK_TOKENS))
        total = np.zeros(DIMENSIONS, np.float32)
        for chunk in spread(chunks, MAX_CHUNKS):
            piece = tokens[len(tokens) * chunk // chunks : len(tokens) * (chunk + 1) // chunks]
            ids = np.array([[self._start, *piece, self._end]], np.int64)
            feed = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            total += self._session.run(None, feed)[0][0].sum(axis=0)
        total /= np.linalg.norm(total)
        return total


def _abridge(text: str) -> str:
    """Evenly spaced excerpts of a text that is too long to read whole."""
    if len(text) <= MAX_CHARACTERS:
        return text
    size = MAX_CHARACTERS // MAX_CHUNKS
    starts = spread(len(text) - size + 1, MAX_CHUNKS)
    return " ".join(text[start : start + size] for start in starts)


def thread_count(threads: int) -> int:
    return threads or min(os.cpu_count() or 1, 16)


def token_ids(tokenizer: Any, text: str) -> list[int]:
    # The tokenizer refuses lone surrogates.
    text = text.encode(errors="ignore").decode()
    return list(tokenizer.encode(text, add_special_tokens=False, padding=None, truncation=None).ids)


def open_session(network: Path | bytes) -> Any:
    # The library reads this variable as it loads, hence the late import.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


def model_files(repository: str, network: str, folder: Path | None, download: bool) -> list[Path]:
    """A model's tokenizer and network, in `folder` or else from the hub."""
    return [
        _from_folder(repository, folder, name)
        if folder
        else _from_hub(repository, name, network, download)
        for name in (TOKENIZER_FILE, network)
    ]


def _from_folder(repository: str, folder: Path, name: str) -> Path:
    if not (folder / name).is_file():
        raise EncoderUnavailable(f"{folder} has no {name}. Copy that file from {repository}.")
    return folder / name


def _from_hub(repository: str, name: str, network: str, download: bool) -> Path:
    # As above: read on import.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub as hub

    cached = hub.try_to_load_from_cache(repository, name)
    if isinstance(cached, str):
        return Path(cached)
    if not download:
        raise EncoderUnavailable(
            f"The language model {repository} is not on this machine, and downloading is off."
        )
    try:
        # A download retries for minutes when the hub is out of reach; this asks only once.
        hub.get_hf_file_metadata(
            hub.hf_hub_url(repository, name), token=False, timeout=HUB_TIMEOUT_SECONDS
        )
        return Path(hub.hf_hub_download(repository, name, token=False))
    except Exception as error:  # the client lets its HTTP library's errors through
        raise EncoderUnavailable(
            f"The language model {repository} could not be downloaded ({error}). Without a "
            f"connection, supply a folder that holds its {TOKENIZER_FILE} and {network}."
        ) from error
