"""Real processes: the command, the web server, its workers, and Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.site import Site


def services():
    urls = [os.environ.get(name, "") for name in ("TEST_POSTGRES_URL", "TEST_REDIS_URL")]
    if not all(urls):
        pytest.skip("needs PostgreSQL and Redis: set TEST_POSTGRES_URL and TEST_REDIS_URL")
    return urls


def running(tmp_path, *urls):
    with Site(tmp_path, *urls, encoder="off") as site:
        yield site
        print(site.log.read_text() if site.log.exists() else "")


@pytest.fixture
def laptop(tmp_path):
    yield from running(tmp_path)


@pytest.fixture
def server(tmp_path):
    yield from running(tmp_path, *services())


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
