import gc
import os

import pytest
from hypothesis import settings

from tests.shared_data import ABSENT

# With the libraries loaded, each full collection walks millions of objects.
gc.set_threshold(100_000, 50, 50)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where every service is provided, a skip means that something is broken."""
    report = yield
    if report.skipped and os.environ.get("TEST_NO_SKIPS") and ABSENT not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report
