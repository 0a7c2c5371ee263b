import pytest
from django.test import Client

from annotator.actions.people import grant_role, set_active
from annotator.models import AuditEvent, Identity, Role, User
from annotator.site import oidc
from tests.provider import CLIENT_ID, CLIENT_SECRET, new_key, running_provider


@pytest.fixture
def provider(settings):
    oidc._client.cache_clear()
    with running_provider() as provider:
        settings.OIDC_ISSUER = provider.issuer
        settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = CLIENT_ID, CLIENT_SECRET
        yield provider


def connect(provider, name):
    browser = Client()
    browser.user = grant_role(None, name, Role.ANALYST, None)[0]
    browser.force_login(browser.user)
    browser.get(provider.authorize(browser.post("/account/sso/connect/").context["url"]))
    return browser


@pytest.fixture
def analyst(provider):
    return connect(provider, "analyst")


def signed_in(browser):
    page = browser.get("/")
    return page.context["user"].username if page.status_code == 200 else None


def sign_in(provider):
    browser = Client()
    browser.get(provider.authorize(browser.get("/sso/").url))
    return signed_in(browser)


def test_a_connected_identity_signs_in_whatever_its_address_becomes(provider, analyst):
    provider.claims["email"] = "renamed@example.gov"
    assert sign_in(provider) == "analyst"
    assert AuditEvent.objects.filter(action="sign-in.sso", user=analyst.user).exists()


def test_a_matching_name_or_address_opens_no_account_and_makes_none(provider, analyst):
    grant_role(None, "chief@example.gov", Role.ADMIN, None)
    for name in ("analyst", "analyst@example.gov", "chief@example.gov"):
        provider.claims = dict(sub=name, email=name, email_verified=True, preferred_username=name)
        assert sign_in(provider) is None
    assert User.objects.count() == 2
    assert AuditEvent.objects.filter(action="sign-in.fail").count() == 3


def test_the_same_subject_at_another_issuer_is_someone_else(provider, analyst):
    Identity.objects.update(issuer="https://earlier.example.gov")
    assert sign_in(provider) is None


def test_a_deactivated_person_stays_out(provider, analyst):
    set_active(None, analyst.user, False)
    assert sign_in(provider) is None
    set_active(None, analyst.user, True)
    assert sign_in(provider) == "analyst"


def test_an_identity_belongs_to_one_account(provider, analyst):
    assert "already connected" in connect(provider, "other").get("/account/").text
    assert sign_in(provider) == "analyst"


@pytest.mark.parametrize(
    "claim",
    [{"nonce": "stale"}, {"aud": "other"}, {"iss": "https://x.example"}, {"exp": 1}, {"sub": "\0"}],
)
def test_a_token_with_a_wrong_claim_is_refused(provider, analyst, claim):
    provider.claims |= claim
    assert sign_in(provider) is None


def test_a_token_with_a_wrong_signature_is_refused(provider, analyst):
    provider.signing_key = new_key()
    assert sign_in(provider) is None


def test_a_reply_without_an_id_token_is_refused(provider, analyst):
    provider.reply = {"id_token": None, "userinfo": provider.claims}
    assert sign_in(provider) is None


def test_a_reply_works_only_in_the_browser_that_asked(provider, analyst):
    asker, other = Client(), Client()
    reply = provider.authorize(asker.get("/sso/").url)
    other.get(reply)
    other.get("/sso/")
    other.get(reply)
    asker.get(reply)
    assert (signed_in(asker), signed_in(other)) == ("analyst", None)


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/account/", "/account/"), ("//x.example/", "/"), ("account", "/")]
)
def test_signing_in_leads_only_to_a_page_of_this_site(provider, analyst, wanted, reached):
    browser = Client()
    reply = provider.authorize(browser.get("/sso/", {"next": wanted}).url)
    assert browser.get(reply).url == reached


def test_a_provider_that_is_set_up_wrongly_gives_a_message(provider):
    provider.issuer += "/other"
    assert "did not succeed" in Client().get("/sso/", follow=True).text


def test_one_cannot_disconnect_ones_only_way_in(provider, analyst):
    analyst.post("/account/sso/disconnect/", {"id": Identity.objects.get().pk})
    assert sign_in(provider) == "analyst"


def test_without_a_provider_there_is_no_single_sign_on():
    assert "/sso/" not in Client().get("/sign-in/").text
    assert Client().get("/sso/").status_code == Client().get("/sso/callback/").status_code == 404
