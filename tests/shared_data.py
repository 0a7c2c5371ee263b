"""Real dockets and corpora, which are kept beside the checkout and never in it."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"
ABSENT = "no ../shared/data folder"

needs_shared_data = pytest.mark.skipif(not FOLDER.is_dir(), reason=ABSENT)
