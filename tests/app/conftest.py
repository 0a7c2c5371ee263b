import itertools

import pytest

from annotator.jobs import runner
from tests.app.world import World
from tests.samples import OUTLINE, comments


@pytest.fixture(autouse=True)
def _database(db, monkeypatch):
    # A second connection would wait for the test's own transaction.
    monkeypatch.setattr(runner, "HEARTBEAT_SECONDS", 600)


@pytest.fixture
def new_world(tmp_path):
    numbers = itertools.count(1)
    return lambda: World(f"TEST-{next(numbers)}", tmp_path)


@pytest.fixture
def empty(new_world):
    return new_world()


@pytest.fixture
def world(empty):
    """The sample docket, with its outline and first round."""
    empty.add_outline(OUTLINE)
    empty.load(comments())
    return empty
