"""What fuzzing the API and the pages' addresses has turned up, or might."""

import re

import pytest

from tests.app.test_access import urls  # noqa: F401

ODD = ["\0", "9" * 30, "²"]
PARAMETERS = {
    "comments/": "page q status campaign",
    "issues/0/": "page source",
    "reading/": "show issue",
    "search/": "q issue campaign organization document since until page",
    "log/": "q person kind since until before after",
    "team/disagreements/": "coder issue",
    "team/adjudicate/": "wording after",
    "opinions/quotations/": "by key side",
    "opinions/frame/": "name",
    "opinions/request/": "action",
    "respond/coverage/": "kind page",
    "outline/": "codebook",
}


@pytest.mark.parametrize("method", ["options", "head"])
def test_no_call_fails_on_a_method_that_it_does_not_expect(world, urls, method):  # noqa: F811
    for url in urls:
        if url.startswith("/api/") and "exports" not in url:
            assert getattr(world.admin, method)(url).status_code < 500, url


def test_no_address_fails_on_a_huge_number(world, urls):  # noqa: F811
    for url in urls:
        for number in (2**63 - 1, 10**30):
            if (huge := re.sub(r"/\d+/", f"/{number}/", url)) != url:
                for send in (world.admin.get, world.admin.post):
                    assert send(huge).status_code < 500, huge


def test_no_page_fails_on_an_odd_parameter(world):
    for page, names in PARAMETERS.items():
        for name in names.split():
            for value in ODD:
                asked = {"q": "fee", name: value} if page == "search/" else {name: value}
                assert world.admin.get(world.url + page, asked).status_code < 500, (page, asked)
