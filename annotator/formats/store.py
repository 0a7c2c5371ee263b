"""Uploaded files, kept untouched under their SHA-256."""

import hashlib
import os
import tempfile
from pathlib import Path
from typing import IO

from django.conf import settings

from annotator import limits
from annotator.errors import InputError


def stored_path(sha256: str) -> Path:
    return Path(settings.DATA_DIR, "uploads", sha256[:2], sha256)


def store(file: IO[bytes], size: int) -> str:
    if size > limits.UPLOAD_BYTES:
        raise InputError(f"The file is larger than {limits.UPLOAD_BYTES // 2**30} GB. Split it.")
    digest = hashlib.sha256()
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="incoming-") as folder:
        incoming = Path(folder, "file")
        with incoming.open("wb") as copy:
            while block := file.read(2**20):
                digest.update(block)
                copy.write(block)
            copy.flush()
            os.fsync(copy.fileno())
        path = stored_path(digest.hexdigest())
        path.parent.mkdir(parents=True, exist_ok=True)
        incoming.replace(path)
    return path.name
