"""The reading queue, coding passages, notes, flags and assignments."""

from datetime import timedelta

import pytest
from django.utils import timezone

from annotator.models import Assignment, Judgement
from tests.app.world import count_queries, work
from tests.samples import LONG_LETTER, OUTLINE

TEXTS = {
    "copy1": LONG_LETTER,
    "copy2": LONG_LETTER,
    "added": f"I row here daily. {LONG_LETTER}",
    "cut": LONG_LETTER.rsplit(". ", 1)[0] + ".",
    "short": "Too loud.",
    "short again": "TOO LOUD.",
    "legal": "The fee is unlawful under 31 U.S.C. § 9701. We recommend an exemption instead.",
}
NUMBER = {key: number for number, key in enumerate(TEXTS)}


@pytest.fixture
def world(empty):
    empty.add_outline(OUTLINE)
    empty.load([["id", "text"], *TEXTS.items()])
    return empty


def queue(world, query="", client=None):
    rows = (client or world.analyst).get(f"{world.url}reading/{query}").context["rows"]
    return [comment.public_id for comment, _ in rows]


def whole(world, key):
    return world.analyst.get(f"{world.api}comments/{NUMBER[key]}/").json()


def code(world, key, issues, sentences=None, request_key=""):
    sentences = sentences or whole(world, key)["sentences"]
    codings = [
        {"wording": s["wording"], "issues": issues, "seen": s["judgement"]} for s in sentences
    ]
    url = f"{world.api}comments/{NUMBER[key]}/passages/"
    return world.analyst.post(
        url, {"codings": codings} | ({"key": request_key} if request_key else {})
    )


def mark_read(world, key, version=None):
    url = f"{world.api}comments/{NUMBER[key]}/read/"
    return world.analyst.post(url, {"version": version or whole(world, key)["version"]})


def post(client, url, **form):
    return client.post(url, form, "multipart", follow=True)


def test_the_queue_has_each_text_once_the_form_letter_and_the_substantive_first(world):
    assert queue(world) == ["copy1", "legal", "added", "short"]


def test_a_read_comment_leaves_the_queue_until_an_import_changes_it(world):
    version = whole(world, "legal")["version"]
    mark_read(world, "legal")
    world.load([["id", "text"], ["new", "Another remark."]])
    assert "legal" not in queue(world)
    assert not Judgement.objects.exists()
    world.load([["id", "text"], ["legal", "We now say something else."]])
    assert "legal" in queue(world)
    assert mark_read(world, "legal", version).status_code == 409


def test_a_coded_passage_trains_the_committee_and_can_be_undone(world):
    world.correct(NUMBER["legal"], ["FISH"])
    sentences = whole(world, "legal")["sentences"]
    first, retry = (code(world, "legal", ["COST"], sentences, "k").json() for _ in range(2))
    work()
    assert first == retry
    assert world.status()["learned"] == 2
    assert {(s["source"], *s["issues"]) for s in whole(world, "legal")["sentences"]} == {
        ("coded", "COST")
    }
    undo = f"{world.api}batches/{first['batch']}/undo/"
    assert world.person("colleague").post(undo).status_code == 404
    world.analyst.post(undo)
    restored, other = whole(world, "legal")["sentences"]
    assert (restored["issues"], other["source"]) == (["FISH"], "predicted")


def test_a_stale_passage_is_refused_whole(world):
    sentences = whole(world, "legal")["sentences"]
    world.correct(NUMBER["legal"], ["FISH"], position=2)
    assert code(world, "legal", ["COST"], sentences).status_code == 409
    assert Judgement.objects.count() == 1


def test_two_readers_get_different_comments_and_an_abandoned_one_returns(world):
    colleague = world.person("colleague")

    def take(client):
        return post(client, f"{world.url}reading/next/").context["comment"].public_id

    assert [take(world.analyst), take(colleague), take(world.analyst)] == [
        "copy1",
        "legal",
        "copy1",
    ]
    Assignment.objects.update(until=timezone.now() - timedelta(minutes=1))
    assert take(colleague) == "copy1"


def test_assigned_comments_and_issues_reach_their_person(world):
    url, to = f"{world.url}reading/assign/", world.analyst.user.pk
    form = {"to": to, "comments": [world.docket.id_of(NUMBER["short"])]}
    assert post(world.analyst, url, **form).status_code == 403
    post(world.admin, url, **form)
    assert (queue(world, "?show=mine"), queue(world, "?show=mine", world.admin)) == (["short"], [])
    assert post(world.analyst, f"{world.url}reading/next/").context["comment"].public_id == "short"

    for key in TEXTS:
        code(world, key, ["COST"] if key == "legal" else [])
    issue = world.codebook.issues.get(code="COST")
    post(world.admin, url, to=to, issues=[issue.pk])
    assert f"?issue={issue.pk}" in world.analyst.get(f"{world.url}reading/").text
    assert queue(world, f"?issue={issue.pk}") == ["legal"]


def test_a_flag_needs_a_reason_and_notes_stay_text(world):
    url = f"{world.url}comments/{NUMBER['short']}/remarks/"
    post(world.analyst, url, action="flag", kind="late", reason="")
    assert not world.docket.flags.exists()
    post(world.analyst, url, action="flag", kind="late", reason="Came in May.")
    assert queue(world, "?show=late") == ["short"]
    assert "&lt;b&gt;Check" in post(world.analyst, url, action="note", text="<b>Check").text
    post(world.analyst, url, unflag="late")
    assert not world.docket.flags.exists()


def test_an_analyst_sees_and_changes_their_own_answers_only(world):
    query = world.lease()[0]
    world.answer(query, ["FISH"])
    world.correct(NUMBER["legal"], [], position=2)
    world.correct(query["comment_number"], ["COST"], query["position"], world.analyst)
    rows = world.analyst.get(f"{world.url}answers/").context["rows"]
    assert [(said, card.passage.text) for _, said, card in rows] == [("Cost", query["text"])]


def test_a_long_letter_takes_no_more_queries_than_a_short_one(world):
    long = " ".join(f"Point {n} is about the fee." for n in range(1420))
    world.load([["id", "text"], ["long", long]])
    urls = [f"{world.url}comments/{number}/" for number in (NUMBER["legal"], len(TEXTS))]
    assert world.analyst.get(urls[1]).text.count('role="option"') == 1420
    short, long = (count_queries(lambda url=url: world.analyst.get(url)) for url in urls)
    assert short == long
