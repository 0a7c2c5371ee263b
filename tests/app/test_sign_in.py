from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test import Client

from annotator.actions.people import grant_role, issue_credential, set_active, set_password
from annotator.models import AuditEvent, Credential, Role, Throttle

PASSWORD = "sturgeon in the weir"


@pytest.fixture(autouse=True)
def analyst(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    for name in ("writer", "analyst"):
        user = grant_role(None, name, Role(name), None)[0]
        set_password(None, user, PASSWORD)
    return user


def attempt(name="analyst", password="wrong", browser=None):
    form = {"username": name, "password": password}
    return (browser or Client()).post("/sign-in/", form).status_code


def wait(**time):
    Throttle.objects.update(next_at=F("next_at") - timedelta(**time))


@pytest.mark.parametrize("name", ["analyst", "nobody-is"])
def test_a_name_waits_after_five_failures_however_it_is_spelled(name):
    spellings = [name, name.upper(), f" {name} ", name.replace("s", "ſ"), name.replace("i", "ı")]
    assert [attempt(spelling) for spelling in spellings] == [200] * 5
    assert attempt(name, PASSWORD) == 429
    assert attempt("writer", PASSWORD) == 302


def test_the_wait_grows_but_always_ends():
    for _ in range(5):
        attempt()
    for minutes in (1, 2, 4, 8, 15, 15):
        wait(minutes=minutes - 1)
        assert attempt() == 429
        wait(minutes=1)
        assert attempt() == 200
    wait(minutes=15)
    assert attempt(password=PASSWORD) == 302
    assert [attempt() for _ in range(5)] == [200] * 5


def test_failures_are_forgotten_after_a_day():
    for _ in range(5):
        attempt()
    wait(hours=25)
    assert [attempt(), attempt()] == [200, 200]


def test_a_strangers_guesses_shut_out_neither_a_known_browser_nor_a_link(analyst):
    own, writers = Client(), Client()
    attempt("analyst", PASSWORD, own)
    attempt("writer", PASSWORD, writers)
    for _ in range(5):
        attempt()
    assert attempt("analyst", PASSWORD, writers) == 429
    assert attempt("analyst", PASSWORD, own) == 302
    link = issue_credential(None, analyst, Credential.Kind.LINK)
    assert Client().post(f"/sign-in/{link}/").status_code == 302
    assert [attempt(browser=own) for _ in range(6)] == [200] * 5 + [429]


@pytest.mark.django_db(transaction=True)
def test_guesses_sent_at_once_are_all_counted():
    def guess(_):
        try:
            return attempt()
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(guess, range(8))) == [200] * 5 + [429] * 3


def test_a_deactivated_persons_password_opens_nothing(analyst):
    set_active(None, analyst, False)
    assert attempt(password=PASSWORD) == 200


def test_sign_ins_are_logged_without_what_was_mistyped(analyst):
    attempt(), attempt(PASSWORD), attempt(password=PASSWORD)
    events = AuditEvent.objects.filter(action__startswith="sign-in").order_by("pk")
    assert [(event.action, event.user) for event in events] == [
        ("sign-in.fail", analyst),
        ("sign-in.fail", None),
        ("sign-in.password", analyst),
    ]
    assert "sturgeon" not in str(list(events.values()))
