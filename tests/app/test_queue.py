from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from annotator.models import AuditEvent, Judgement, Label, Query
from tests.app.world import work
from tests.samples import OUTLINE, TRUTH, comments


def texts(queries):
    return {query["text"] for query in queries}


def test_a_query_comes_with_its_context_copies_and_reason(world):
    queries = [query for _ in range(7) for query in world.label_round()]
    query = next(query for query in queries if query["text"] == "Protect the sturgeon.")
    assert query["after"].startswith(" The fee is too high.")
    assert (query["copies"], query["comment_id"]) == (3, "C-0")
    assert query["suggestions"][0] == "FISH"
    assert "classifiers" in query["why"]
    assert texts(queries) == {*TRUTH, "Protect the sturgeon.", "The fee is too high."}
    assert len(queries) == len(texts(queries))
    assert world.lease() == []


def test_unanswered_queries_come_back_topped_up_to_ten(world):
    first = world.lease()
    world.answer(first[0], [])
    second = world.lease()
    assert len(second) == 10
    assert texts(first) - texts(second) == {first[0]["text"]}


def test_labelling_needs_an_outline(empty):
    empty.load(comments())
    reply = empty.analyst.post(f"{empty.api}queries/")
    assert reply.status_code == 400
    assert "outline" in reply.json()["detail"]


def test_labelling_does_not_wait_for_a_first_ranking(empty):
    empty.load(comments())
    empty.add_outline(OUTLINE)
    assert [query["copies"] for query in empty.lease()] == [3, 3, *[1] * 8]


@pytest.mark.parametrize("key", ["", "k1"])
def test_an_answer_sent_twice_exists_once(world, key):
    query, extra = world.lease()[0], {"key": key} if key else {}
    replies = [world.answer(query, ["NOISE", "FISH"], **extra).json() for _ in range(2)]
    assert replies[0] == replies[1] == {"judgement": Judgement.objects.get().pk}
    assert AuditEvent.objects.filter(action="label.query").count() == 1


def test_a_stale_second_tab_gets_a_conflict(world):
    query = world.lease()[0]
    world.answer(query, ["FISH"], key="one")
    assert world.answer(query, ["COST"], key="two").status_code == 409
    assert world.act(query, "skip").status_code == 409
    assert ("FISH", "coded") in world.labels_of(query["text"])


@pytest.mark.parametrize("body", [{}, {"issues": "FISH"}, {"issues": ["NOPE"]}, {"issues": ["\0"]}])
def test_a_bad_answer_is_refused_and_the_query_stays(world, body):
    query = world.lease()[0]
    assert world.act(query, "answer", **body).status_code == 400
    assert query in world.lease()


def test_undo_takes_the_label_back_and_keeps_the_record(world):
    query = world.lease()[0]
    world.answer(query, ["FISH"], key="first")
    world.act(query, "undo", undoes="first")
    assert not Label.objects.exists()
    assert query in world.lease()
    world.answer(query, ["COST"], key="second")
    # Late retries of both earlier requests.
    world.answer(query, ["FISH"], key="first")
    world.act(query, "undo", undoes="first")
    assert ("COST", "coded") in world.labels_of(query["text"])
    assert Judgement.objects.count() == 3


def test_a_skipped_sentence_goes_to_a_colleague_and_not_back(world):
    query = world.lease()[0]
    world.act(query, "skip")
    for _ in range(7):
        assert query["text"] not in texts(world.label_round())
        work()
    assert texts(world.lease(world.person("colleague"))) == {query["text"]}


def test_an_abandoned_lease_returns_and_a_late_answer_is_still_accepted(world):
    abandoned = world.lease()
    Query.objects.filter(state="leased").update(leased_until=timezone.now() - timedelta(seconds=1))
    assert texts(world.lease(world.person("colleague"))) == texts(abandoned)
    assert world.answer(abandoned[0], ["COST"]).status_code == 200
    assert ("COST", "coded") in world.labels_of(abandoned[0]["text"])


def test_nobody_can_answer_a_colleagues_query(world):
    assert world.answer(world.lease()[0], [], world.person("colleague")).status_code == 404


def test_a_removed_analysts_labels_stay_with_their_name(world):
    query = world.lease()[0]
    world.answer(query, ["FISH"])
    membership = world.analyst.user.memberships.get()
    world.admin.post(f"{world.url}people/{membership.pk}/", {"action": "remove"}, "multipart")
    assert world.analyst.post(f"{world.api}queries/").status_code == 404
    assert Label.objects.get().judgement.user == world.analyst.user


@pytest.mark.django_db(transaction=True)
def test_twenty_parallel_analysts_never_get_the_same_sentence(world):
    world.load([["text"], *([f"Remark number {n} is about the fee."] for n in range(600))])
    clients = [world.person(f"parallel{n}") for n in range(20)]

    def in_own_connection(action):
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(21) as pool:
        shifts = [lambda c=c: world.label_round(c) + world.label_round(c) for c in clients]
        retraining = pool.submit(in_own_connection, lambda: [work() for _ in range(200)])
        asked = [q["text"] for shift in pool.map(in_own_connection, shifts) for q in shift]
        retraining.result()
    assert len(asked) == len(set(asked)) == Judgement.objects.count() == 400
