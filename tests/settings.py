"""The real settings, kept away from the user's own data, database and broker."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="docketsift-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
_postgres = os.environ["TEST_POSTGRES_URL"] if os.environ.get("TEST_ON_POSTGRES") else ""
os.environ.update(
    DOCKETSIFT_DATA=_folder,
    DOCKETSIFT_ENCODER="off",
    DOCKETSIFT_URL="",
    DATABASE_URL=_postgres,
    REDIS_URL="",
)

from annotator.site.settings import *  # noqa: E402, F403
from annotator.site.settings import DATABASES  # noqa: E402

if not _postgres:
    # A file, so that threads meet SQLite's real locks.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
