from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from annotator.models import AuditEvent, Judgement, Query, Role
from tests.app.teamwork import configure, expire_leases, seat_for
from tests.app.world import work


def add_remarks(world, count):
    world.load([["text"], *([f"Remark number {n} is about the fee."] for n in range(count))])


def seen_by(world, client, query):
    reply = client.get(f"{world.api}comments/{query['comment_number']}/").json()
    return reply["sentences"][query["position"] - 1]["issues"]


@pytest.fixture
def second(world):
    return world.person("second")


@pytest.fixture
def first(world):
    """A query that is to be coded twice, and the only one that its coder holds."""
    configure(world, "double", percent=100)
    query = next(query for query in world.lease() if query["copies"] == 1)
    Query.objects.filter(state="leased").exclude(pk=query["id"]).delete()
    return query


def live_seats(query):
    wording = Query.objects.get(pk=query["id"]).wording_id
    return Query.objects.filter(wording=wording, state__in=Query.LIVE).count()


@pytest.mark.parametrize("percent", [0, 10, 100])
def test_the_double_coded_share_holds_over_many_refills(world, second, percent):
    add_remarks(world, 60)
    configure(world, "double", percent=percent)
    for turn in range(200):
        clients = [world.analyst, second]
        held = [(client, query) for client in clients for query in world.lease(client)[:7]]
        if not held:
            break
        for client, query in held:
            world.answer(query, [], client)
        if turn % 4 == 0:
            work()
    coders = Counter(wording for wording, _ in {*Judgement.objects.values_list("wording", "user")})
    doubled = len(coders) * percent // 100
    assert Counter(coders.values()) == Counter({1: len(coders) - doubled, 2: doubled})
    assert Judgement.objects.count() == len(coders) + doubled > 120


@pytest.mark.django_db(transaction=True)
def test_twenty_parallel_analysts_overlap_only_as_planned(world):
    add_remarks(world, 500)
    configure(world, "double", percent=25)
    clients = [world.person(f"parallel{n}") for n in range(20)]

    def shift(client):
        try:
            return world.label_round(client) + world.label_round(client)
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as pool:
        shifts = [[query["text"] for query in each] for each in pool.map(shift, clients)]
    assert all(len(set(texts)) == 20 for texts in shifts)
    asked = Counter(text for texts in shifts for text in texts)
    waiting = Query.objects.filter(purpose="second", state="open").count()
    assert max(asked.values()) == 2
    assert list(asked.values()).count(2) + waiting == len(asked) // 4


def test_neither_page_nor_api_shows_the_second_coder_the_first_answer(world, first, second):
    world.answer(first, ["FISH", "COST"])
    work()
    pages = [f"comments/{first['comment_number']}/"]
    pages += [f"issues/{pk}/" for pk in world.codebook.issues.values_list("pk", flat=True)]
    for leased in (False, True):
        if leased:
            query = seat_for(world, second, first["text"])
            assert query["suggestions"] == first["suggestions"] == []
            assert query["why"] == first["why"]
        assert seen_by(world, second, first) == []
        assert not any("tag coded" in second.get(world.url + page).text for page in pages)
        assert world.correct(first["comment_number"], ["NOISE"], client=second).status_code == 409
    for url in (f"{world.api}exports/sentences.csv", f"{world.url}team/disagreements/"):
        assert second.get(url).status_code == 403
    world.answer(query, ["NOISE"], second)
    assert seen_by(world, second, first) == ["FISH", "COST"]


def test_only_another_analyst_gives_the_second_opinion(world, first, second):
    world.answer(first, ["FISH"])
    for client in (world.analyst, world.person("boss", Role.SUPERVISOR)):
        assert not seat_for(world, client, first["text"])
    assert world.lease(second)[0]["text"] == first["text"]


@pytest.mark.parametrize("how", ["skip", "expiry"])
def test_a_second_opinion_that_is_not_given_goes_to_a_third_analyst(world, first, second, how):
    world.answer(first, ["FISH"])
    query = seat_for(world, second, first["text"])
    world.act(query, "skip", second) if how == "skip" else expire_leases()
    assert not seat_for(world, world.analyst, first["text"])
    assert seat_for(world, world.person("third"), first["text"])["suggestions"] == []


def test_a_late_second_opinion_is_not_asked_again(world, first, second):
    world.answer(first, ["FISH"])
    query = seat_for(world, second, first["text"])
    expire_leases()
    world.lease()
    world.answer(query, ["COST"], second)
    assert live_seats(first) == 0


@pytest.mark.parametrize(("action", "left"), [("answer", 0), ("skip", 1)])
def test_a_late_first_answer_makes_the_new_holder_the_second(world, first, second, action, left):
    expire_leases()
    query = seat_for(world, second, first["text"])
    world.answer(first, ["FISH"])
    assert seen_by(world, second, first) == []
    world.act(query, action, second, issues=["COST"])
    assert live_seats(first) == left
    assert not seat_for(world, world.analyst, first["text"])


def test_answering_again_after_an_undo_still_gets_a_second_opinion(world, first, second):
    world.answer(first, ["FISH"])
    world.act(seat_for(world, second, first["text"]), "skip", second)
    world.act(first, "undo")
    third = world.person("third")
    assert not seat_for(world, third, first["text"])
    world.answer(first, ["COST"])
    assert seat_for(world, world.person("fourth"), first["text"])


def test_an_undo_does_not_uncover_the_other_coders_answer(world, first, second):
    world.answer(first, ["FISH"])
    query = seat_for(world, second, first["text"])
    world.answer(query, ["COST"], second)
    for client, own in ((world.analyst, first), (second, query)):
        world.act(own, "undo", client)
        assert seen_by(world, client, first) == []
        world.answer(own, ["NOISE"], client)
        assert live_seats(first) == 0


def test_everyone_who_can_label_gets_the_calibration_set_first_and_blind(world, second):
    writer = world.person("writer", Role.WRITER)
    labelled = {query["text"] for query in world.label_round()}
    configure(world, "calibrate", size=4)
    world.label_round(world.person("newcomer"))
    work()
    sets = []
    for client in (world.analyst, second, world.admin):
        queries = world.lease(client)[:4]
        assert not any(q["suggestions"] or seen_by(world, client, q) for q in queries)
        sets.append([query["text"] for query in queries])
        for query in queries:
            world.answer(query, ["FISH"], client)
    assert sets[0] == sets[1] == sets[2] and not labelled & set(sets[0])
    assert not Query.objects.filter(user=writer.user).exists()
    assert Judgement.objects.filter(purpose="calibration").count() == 12
    assert AuditEvent.objects.get(action="calibration.start").detail == {"size": 4, "people": 3}


def test_a_calibration_seat_waits_for_its_owner_until_they_skip_it(world):
    configure(world, "calibrate", size=1)
    query = world.lease()[0]
    world.answer(query, ["FISH"])
    world.act(query, "undo")
    expire_leases()
    assert world.lease(world.admin)[0]["id"] != query["id"]
    assert world.lease()[0]["id"] == query["id"]
    expire_leases()
    world.lease(world.admin)
    world.act(query, "skip")
    assert not seat_for(world, world.analyst, query["text"])


def test_one_calibration_set_runs_at_a_time_and_closing_it_keeps_its_answers(world):
    configure(world, "calibrate", size=3)
    query = world.lease()[0]
    world.answer(query, ["FISH"])
    assert "Close it before" in configure(world, "calibrate", size=3).text
    configure(world, "close")
    assert seen_by(world, world.admin, query) == ["FISH"]
    assert configure(world, "calibrate", size=3).status_code == 302


def test_bad_settings_are_refused(empty):
    assert "less than or equal to 100" in configure(empty, "double", percent=101).text
    assert "no issues yet" in configure(empty, "calibrate", size=5).text
    assert empty.codebook.double_percent == Query.objects.count() == 0
