"""A docket's sentence vectors: immutable .npy shards, each a block of consecutive wordings."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from annotator.models import Docket
from learning.encoder import DIMENSIONS

logger = logging.getLogger(__name__)

BLOCK = 1024


class Shards:
    def __init__(self, docket: Docket, wordings: int) -> None:
        self.folder = Path(settings.DATA_DIR, "features", docket.uid.hex)
        self.wordings = wordings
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
        with partial.open("wb") as file:
            np.save(file, vectors.astype(np.float16))
        partial.replace(self.folder / self._name(block))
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
                vectors[start:end] = np.load(path, mmap_mode="r")[rows[start:end] % BLOCK]
            except (OSError, ValueError, EOFError, IndexError) as error:
                logger.warning("%s is unreadable (%s), and will be made again.", path, error)
                path.unlink(missing_ok=True)
                self.ready[block] = False
        return vectors

    def _name(self, block: int) -> str:
        # The last block gets a new name whenever an import adds to it.
        return f"{block:06}-{len(self.rows(block))}.npy"
