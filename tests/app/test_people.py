import pytest
from django.test import Client

from annotator.actions.people import grant_role, issue_credential, revoke_role, set_active
from annotator.errors import InputError
from annotator.models import AuditEvent, Credential, Role, User
from annotator.selectors.people import site_admins
from tests.app.world import count_queries


@pytest.fixture
def chief():
    client = Client()
    client.user = grant_role(None, "chief", Role.ADMIN, None)[0]
    client.force_login(client.user)
    return client


def change(client, user, action, **form):
    url = f"/people/account/?name={user.username}"
    return client.post(url, {"action": action, **form}, follow=True)


def script_of(user):
    token = issue_credential(None, user, Credential.Kind.TOKEN)
    return Client(headers={"Authorization": f"Token {token}"})


def test_a_dockets_admin_cannot_reach_the_installations_pages(empty):
    for url in ("/people/", "/log/", "/log.csv", f"/people/account/?name={empty.analyst.user}"):
        assert empty.admin.get(url).status_code == empty.admin.post(url).status_code == 403


def test_deactivating_ends_sessions_tokens_and_links_for_good_and_keeps_labels(world, chief):
    user = world.analyst.user
    world.label_round()
    labels = world.export("sentences")
    script, link = script_of(user), change(chief, user, "link").context["link"]
    idle = Client()
    idle.force_login(user)
    change(chief, user, "deactivate")
    assert world.analyst.get(world.url).status_code == 302
    assert change(chief, user, "link").context["link"] is None
    assert world.export("sentences") == labels
    change(chief, user, "reactivate")
    assert idle.get(world.url).status_code == 302
    assert script.get(world.api).status_code == 401
    assert Client().post(link).status_code == 410
    idle.post(change(chief, user, "link").context["link"])
    assert idle.get(world.url).status_code == 200


def test_the_last_admin_cannot_be_shut_out(chief):
    deputy = grant_role(None, "deputy", Role.ADMIN, None)[0]
    own = chief.user.memberships.get()
    change(chief, chief.user, "deactivate")
    change(chief, chief.user, "remove", id=own.pk)
    change(chief, chief.user, "role", role="writer", docket="*")
    change(chief, deputy, "deactivate")
    # The deputy's requests were already under way.
    for attempt in (
        lambda: set_active(deputy, chief.user, False),
        lambda: revoke_role(deputy, own),
        lambda: grant_role(None, "chief", Role.WRITER, None),
    ):
        with pytest.raises(InputError, match="last admin"):
            attempt()
    assert list(site_admins()) == [chief.user]


def test_an_admin_revokes_anyones_token_under_their_own_name(empty, chief):
    script = script_of(empty.analyst.user)
    change(chief, empty.analyst.user, "revoke", id=Credential.objects.get().pk)
    assert script.get(empty.api).status_code == 401
    assert AuditEvent.objects.get(action="token.revoke").user == chief.user


def test_an_admin_gives_and_removes_roles_in_any_docket(empty, chief):
    form = {"name": "new+1@example.gov", "role": "writer", "docket": "TEST-1"}
    assert "link" not in chief.post("/people/", form | {"docket": ""}).context
    newcomer = Client()
    newcomer.post(chief.post("/people/", form).context["link"])
    assert newcomer.get(empty.url).status_code == 200
    page = chief.post("/people/", form | {"role": "analyst"}).url
    role = User.objects.get(username=form["name"]).memberships.get()
    assert (role.role, role.docket) == (Role.ANALYST, empty.docket)
    chief.post(page, {"action": "remove", "id": role.pk})
    assert newcomer.get(empty.url).status_code == 404


def test_a_role_is_changed_in_place_but_not_ones_own(empty):
    for person, role, held in (
        (empty.analyst, "king", "analyst"),
        (empty.analyst, "writer", "writer"),
        (empty.admin, "writer", "admin"),
    ):
        url = f"{empty.url}people/{person.user.memberships.get().pk}/"
        empty.admin.post(url, {"action": "role", "role": role}, "multipart")
        assert person.user.memberships.get().role == held


def test_more_people_cost_no_more_queries(empty, new_world, chief):
    before = count_queries(lambda: chief.get("/people/"))
    new_world()
    assert count_queries(lambda: chief.get("/people/")) == before
