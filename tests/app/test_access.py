import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.urls import URLResolver, get_resolver
from django.utils import timezone
from rest_framework.test import APIClient

from annotator.actions.people import grant_role, issue_credential
from annotator.models import Attachment, AuditEvent, Credential, Import, Role
from tests.samples import LONG_LETTER

PUBLIC = {"healthz", "sign-in/", "sign-in/<slug:secret>/", "sso/", "sso/callback/", "api/schema/"}
METHODS = ("get", "post", "put", "patch", "delete")


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


@pytest.fixture
def urls(world):
    """Every route that is not public, filled in with things that exist in the docket."""
    world.load([["id", "text", "attachments"], ["A", "Hello.", "a.pdf"]])
    world.load([["text"], *[[LONG_LETTER]] * 3])
    Attachment.objects.update(sha256=Import.objects.first().sha256)
    ids = {
        "attachments": Attachment.objects.get().pk,
        "campaigns": world.docket.campaigns.first().pk,
        "imports": Import.objects.first().pk,
        "issues": world.codebook.issues.first().pk,
        "outline": world.codebook.issues.first().pk,
        "people": world.analyst.user.memberships.get().pk,
        "queries": world.lease(world.admin)[0]["id"],
        "groups": world.codebook.groups.create(phrases=["fee"], wordings=[]).pk,
        "concerns": world.docket.concerns.create(
            issue=world.codebook.issues.first(), response=world.docket.responses.create()
        ).pk,
        "dockets": world.docket.public_id,
        "tokens": world.admin.user.credentials.create(kind="token", digest="x").pk,
    }
    exports = {"docx": "response", "html": "method", "zip": "record"}

    def filled(route):
        known = ids | {"exports": exports.get(route.rpartition(".")[2], "comments")}
        return "/" + re.sub(r"(\w+)/<[^>]+>", lambda m: f"{m[1]}/{known.get(m[1], 0)}", route)

    return [filled(route) for route in routes() if route not in PUBLIC]


def test_every_url_turns_away_a_stranger_and_a_member_of_another_docket(world, new_world, urls):
    stranger, outsider = APIClient(), new_world().admin
    others_events = AuditEvent.objects.exclude(user=world.admin.user)
    events = others_events.count()
    for url in urls:
        for method in METHODS:
            reply = getattr(stranger, method)(url)
            assert reply.status_code == 401 or reply.url.startswith("/sign-in/"), (method, url)
        if re.search(r"TEST-1|\d", url):
            assert world.admin.get(url).status_code in (200, 302, 405), url
            for method in METHODS:
                assert getattr(outsider, method)(url).status_code in (404, 405), (method, url)
    assert "TEST-1" not in outsider.get("/").text + outsider.get("/api/dockets/").text
    assert others_events.count() == events


def test_another_dockets_things_cannot_be_reached_through_ones_own(new_world, urls):
    other = new_world()
    for url in urls:
        if re.search(r"TEST-1/.*/\d", url):
            for method in ("get", "post"):
                reply = getattr(other.admin, method)(url.replace("TEST-1", "TEST-2"))
                assert reply.status_code in (404, 405), (method, url)


@pytest.mark.parametrize(
    ("role", "allowed"),
    [
        (Role.ANALYST, {"label"}),
        (Role.WRITER, {"export"}),
        (Role.SUPERVISOR, {"label", "export", "outline"}),
        (Role.ADMIN, {"label", "export", "outline", "import", "people"}),
    ],
)
def test_each_role_does_its_own_work(world, role, allowed):
    client = world.person("someone", role)
    replies = {
        "label": client.post(f"{world.api}queries/"),
        "export": client.get(f"{world.api}exports/comments.csv"),
        "outline": client.post(f"{world.api}issues/", {"issues": []}),
        "import": client.get(f"{world.api}imports/"),
        "people": client.get(f"{world.url}people/"),
        "create": client.post("/api/dockets/", {"id": "NEW"}),
    }
    statuses = {name: reply.status_code for name, reply in replies.items()}
    assert statuses == {name: 200 if name in allowed else 403 for name in replies}
    assert world.correct(0, [], client=client).status_code == 200


def test_a_token_works_until_it_is_revoked(world):
    page = world.analyst.post("/account/", {"action": "token", "name": "script"}, "multipart")
    script = APIClient(headers={"Authorization": f"Token {page.context['secret']}"})
    assert len(world.lease(script)) == 10
    world.analyst.post(f"/account/tokens/{Credential.objects.get().pk}/revoke/")
    assert script.get(world.api).status_code == 401


def test_a_link_signs_in_once_and_a_preview_does_not_spend_it(empty):
    form = {"name": "newcomer", "role": "writer"}
    link = empty.admin.post(f"{empty.url}people/", form, "multipart").context["link"]
    first, second = APIClient(), APIClient()
    second.get(link)
    first.post(link)
    assert first.get(empty.url).status_code == 200
    assert second.post(link).status_code == 410


def test_an_old_link_is_void_and_a_link_is_no_token(empty):
    secret = issue_credential(None, empty.analyst.user, Credential.Kind.LINK)
    assert APIClient(headers={"Authorization": f"Token {secret}"}).get(empty.api).status_code == 401
    Credential.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert APIClient().post(f"/sign-in/{secret}/").status_code == 410


def test_a_dockets_admin_gets_no_link_to_an_existing_account(empty):
    chief = grant_role(None, "chief", Role.ADMIN, None)[0]
    empty.admin.post(f"{empty.url}people/", {"name": "Chief", "role": "analyst"}, "multipart")
    url = f"{empty.url}people/{chief.memberships.get(docket=empty.docket).pk}/"
    assert empty.admin.post(url, {"action": "link"}, "multipart").status_code == 403
    assert not Credential.objects.exists()


def test_a_browser_session_needs_its_csrf_token(world):
    browser = APIClient(enforce_csrf_checks=True)
    browser.force_login(world.analyst.user)
    assert browser.post(f"{world.api}queries/").status_code == 403


def test_the_schema_is_valid_and_has_the_labelling_calls(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema")
    assert "/api/queries/{id}/answer/" in APIClient().get("/api/schema/").text


def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True)
