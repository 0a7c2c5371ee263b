"""A docket's sentence vectors: immutable .npy shards, each a block of consecutive wordings.

A checksum follows each array, since any bytes at all would pass for numbers.
"""

import io
import logging
import os
import zlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from annotator.actions.codebooks import request_round
from annotator.actions.incidents import report
from annotator.models import Docket, Incident
from annotator.selectors.outline import codebook_of
from learning.encoder import DIMENSIONS

logger = logging.getLogger(__name__)

BLOCK = 1024
CHECKSUM_BYTES = 4


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(CHECKSUM_BYTES)


@lru_cache(maxsize=2**16)
def _verify(path: Path, size: int, changed: int) -> None:
    """Once for each state of a file, which is what the other arguments stand for."""
    content = memoryview(path.read_bytes())
    if _checksum(content[:-CHECKSUM_BYTES]) != content[-CHECKSUM_BYTES:]:
        raise ValueError("wrong checksum")


class Shards:
    def __init__(self, docket: Docket, wordings: int) -> None:
        self.folder = Path(settings.DATA_DIR, "features", docket.uid.hex)
        self.docket, self.wordings = docket, wordings
        present = {path.name for path in self.folder.glob("*.npy")}
        blocks = range(-(-wordings // BLOCK))
        self.ready = np.array([self._name(block) in present for block in blocks], bool)

    def rows(self, block: int) -> range:
        return range(block * BLOCK, min((block + 1) * BLOCK, self.wordings))

    def has(self, rows: NDArray[np.integer]) -> NDArray[np.bool_]:
        return self.ready[rows // BLOCK]

    def write(self, block: int, vectors: NDArray[np.floating]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / f"{block}.{os.getpid()}.part"
        np.save(array := io.BytesIO(), vectors.astype(np.float16))
        try:
            partial.write_bytes(array.getvalue() + _checksum(array.getvalue()))
            partial.replace(self.folder / self._name(block))
        finally:
            partial.unlink(missing_ok=True)
        self.ready[block] = True

    def discard(self, rows: Iterable[int]) -> None:
        """Delete the shards that hold these rows, with those that an import has outgrown."""
        for block in {row // BLOCK for row in rows}:
            for path in self.folder.glob(f"{block:06}-*.npy"):
                path.unlink(missing_ok=True)

    def read(self, rows: NDArray[np.integer]) -> NDArray[np.float16]:
        """The vectors of these sorted rows; zeros where `has` is false, or has just become so."""
        vectors = np.zeros((len(rows), DIMENSIONS), np.float16)
        blocks, starts, counts = np.unique(rows // BLOCK, return_index=True, return_counts=True)
        for block, start, end in zip(blocks.tolist(), starts, starts + counts, strict=True):
            if not self.ready[block]:
                continue
            path = self.folder / self._name(block)
            try:
                stat = path.stat()
                _verify(path, stat.st_size, stat.st_ctime_ns)
                vectors[start:end] = np.load(path, mmap_mode="r")[rows[start:end] % BLOCK]
            except FileNotFoundError:
                self.ready[block] = False
            except (OSError, ValueError, EOFError, IndexError) as error:
                logger.warning("%s is unreadable (%s), and will be made again.", path, error)
                path.unlink(missing_ok=True)
                self.ready[block] = False
                report(Incident.Kind.FEATURES, self.docket.public_id)
                # A round asks for the shards that are missing.
                request_round(codebook_of(self.docket))
        return vectors

    def _name(self, block: int) -> str:
        # The last block gets a new name whenever an import adds to it.
        return f"{block:06}-{len(self.rows(block))}.npy"
