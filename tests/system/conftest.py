"""Real processes: the command, the web server, its workers, and Chromium."""

import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.site import Site


def services():
    urls = [os.environ.get(name, "") for name in ("TEST_POSTGRES_URL", "TEST_REDIS_URL")]
    if not all(urls):
        pytest.skip("needs PostgreSQL and Redis: set TEST_POSTGRES_URL and TEST_REDIS_URL")
    return urls


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """Gives an empty installation of either set-up, for others to start from."""
    with ExitStack() as stack:

        @cache
        def site(*urls):
            empty = stack.enter_context(Site(tmp_path_factory.mktemp("empty"), *urls))
            assert "There is no docket" in empty.attempt("export", "issues", "--docket", "X").stderr
            return empty

        yield site


def running(tmp_path, migrated, *urls):
    with Site(tmp_path, *urls, encoder="off", like=migrated(*urls)) as site:
        # Most tests are not about arguments, whose analysis would take most of their time.
        site.env["DOCKETSIFT_ANALYSIS"] = "opened"
        yield site
        print(site.log.read_text() if site.log.exists() else "")


@pytest.fixture
def laptop(tmp_path, migrated):
    yield from running(tmp_path, migrated)


@pytest.fixture
def server(tmp_path, migrated):
    yield from running(tmp_path, migrated, *services())


@pytest.fixture(params=["laptop", "server"])
def site(request):
    """SQLite with built-in workers, and then PostgreSQL with Celery."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line))
        yield page
        assert not errors
