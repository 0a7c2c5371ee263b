"""The random sample, the audit, new issues and like sentences."""

import pytest

from annotator.jobs.training import Corpus, Lessons
from annotator.models import Codebook, Judgement, Query
from annotator.selectors.accuracy import Accuracy
from annotator.selectors.audits import findings
from learning.estimates import Estimate, upper_bound
from learning.methods import METHODS
from tests.app.world import work
from tests.samples import OUTLINE, PLACES, TRUTH, comments

CHATTER = [
    f"{start} {place}." for start in ("Hello from", "I live by", "Nice day at") for place in PLACES
]
BEAVERS = [f"Beaver lodges flood the meadow beside {place}." for place in PLACES]


def configure(world, **values):
    assert world.admin.patch(f"{world.api}learner/", values).status_code == 200
    work()


def label(world, rounds):
    asked = []
    for _ in range(rounds):
        asked += world.label_round()
        work()
    return asked


def progress(world):
    work()
    world.admin.get(f"{world.api}progress/")
    work()
    reply = world.admin.get(f"{world.api}progress/").json()
    assert not reply["measuring"]
    return reply["accuracy"]


def test_a_docket_can_choose_every_method_that_there_is():
    assert set(Codebook.Method.values) == set(METHODS)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_runs_the_live_loop(world, method):
    configure(world, method=method, sample_percent=30)
    assert len({query["text"] for query in label(world, 2)}) == 20
    assert progress(world)["curve"][-1]["labels"] == 14


@pytest.mark.parametrize("percent", [0, 10, 25, 50])
def test_the_samples_share_holds_over_many_rounds(world, percent):
    world.load([["text"], *([f"Remark number {n} is about the fee."] for n in range(300))])
    configure(world, sample_percent=percent)
    label(world, 8)
    assert Judgement.objects.filter(purpose="sample").count() == pytest.approx(0.8 * percent, abs=1)


def test_the_sample_is_asked_blind_and_never_trains(world):
    configure(world, sample_percent=30)
    sampled = [query for query in label(world, 3) if "at random" in query["why"]]
    assert len(sampled) == 9
    assert not any(query["suggestions"] for query in sampled)
    assert not Judgement.objects.filter(purpose="sample", suggestion_visible=True).exists()
    world.correct(sampled[0]["comment_number"], ["ENV"])
    lessons = Lessons.of(world.codebook, Corpus(world.docket))
    assert (len(lessons.training), len(lessons.sample)) == (21, 9)


def test_accuracy_is_the_share_of_the_sample_that_the_model_gets_right(world):
    assert progress(world) is None
    configure(world, sample_percent=30)
    sampled = [query for query in label(world, 5) if not query["suggestions"]]
    n = len(sampled)
    now = progress(world)["curve"][-1]
    assert (now["detailed"]["value"], now["detailed"]["n"], now["labels"]) == (1, n, 50 - n)

    # An answer under the same parent is wrong in detail only; one under another is wrong in both.
    siblings = [query for query in sampled if TRUTH[query["text"]] == "FISH"]
    world.correct(siblings[0]["comment_number"], ["NOISE"])
    world.correct(siblings[1]["comment_number"], ["COST"])
    accuracy = progress(world)
    now = accuracy["curve"][-1]
    assert (now["detailed"]["value"], now["top_level"]["value"]) == ((n - 2) / n, (n - 1) / n)
    environment = next(issue for issue in accuracy["issues"] if issue["code"] == "ENV")
    assert environment["recall"]["value"] == 1 > environment["precision"]["value"]
    assert f"n = {n}" in world.analyst.get(f"{world.url}progress/").text


def test_an_audit_samples_unread_no_issue_predictions_and_bounds_the_misses(world):
    assert world.admin.post(f"{world.api}audits/", {"size": 0}).status_code == 400
    world.load([["text"], *([text] for text in CHATTER)])
    for number in (66, 73, 80, 67, 74, 81):
        world.correct(number, [])
    work()
    rows = world.export("sentences")
    passed_over = {r["text"] for r in rows if r["source"] == "predicted" and not r["issues"]}
    assert world.analyst.post(f"{world.api}audits/", {"size": 10}).status_code == 403
    drawn = world.admin.post(f"{world.api}audits/", {"size": 10}).json()
    assert (drawn["population"], drawn["rate"]) == (len(passed_over), None)

    configure(world, sample_percent=20)  # A round in between leaves the audit in the queue.
    queries = world.lease()
    assert {query["text"] for query in queries} < passed_over
    assert not any(query["suggestions"] for query in queries)
    for at, query in enumerate(queries):
        world.answer(query, ["COST"] if at < 2 else [])
    [finding] = world.admin.get(f"{world.api}audits/").json()
    assert (finding["answered"], finding["rate"]) == (10, 0.2)
    assert finding["bound"] == upper_bound(2, 10)
    assert len(world.admin.get(f"{world.url}audits/").context["cards"]) == 2

    [before] = findings(world.codebook)
    for number in range(66, 66 + len(CHATTER)):
        world.correct(number, [])
    [after] = findings(world.codebook)
    assert 0 < after.unread < before.unread, "What has been coded since can hide no miss."
    assert after.missed_at_most <= after.unread


@pytest.mark.parametrize(
    ("gain", "trend"),
    [
        ((0.1, 0.02, 0.18), "rising"),
        ((0.02, -0.05, 0.09), "unclear"),
        ((-0.01, -0.05, 0.03), "flat"),
        ((-0.03, -0.05, -0.01), "falling"),
        ((-0.1, -0.22, 0.02), "falling"),
    ],
)
def test_a_curve_that_falls_is_not_called_flat(gain, trend):
    assert Accuracy([], 50, Estimate(*gain, 100), [], []).trend == trend


def test_a_skipped_sample_query_stays_one_for_the_colleague(world):
    query = next(query for query in world.lease() if not query["suggestions"])
    world.act(query, "skip")
    returned = world.lease(world.person("colleague"))[0]
    assert (returned["text"], returned["suggestions"]) == (query["text"], [])
    assert Query.objects.get(pk=returned["id"]).purpose == "sample"


def search(world):
    world.admin.post(f"{world.url}groups/", {"action": "search"}, "multipart")
    work()
    return world.admin.get(f"{world.url}groups/").context["groups"]


def test_one_click_makes_an_issue_of_a_group_and_codes_only_what_was_ticked(world):
    label(world, 3)
    world.load([["text"], *([text] for text in BEAVERS)])
    group, examples = next(found for found in search(world) if found[1][0].text in BEAVERS)
    assert "beaver" in " ".join(group.phrases)
    form = {"name": "Beavers", "parent": "ENV", "examples": [examples[0].wording]}
    for _ in range(2):
        world.admin.post(f"{world.url}groups/{group.pk}/", form, "multipart")
    work()
    assert world.codebook.issues.filter(name="Beavers").count() == 1
    labels = sorted(world.labels_of(text)[0] for text in BEAVERS)
    assert labels == [("ENV.1", "coded"), *[("ENV.1", "predicted")] * 6]


def test_a_docket_with_no_outline_gets_a_draft(empty):
    assert search(empty) == []
    empty.load(comments())
    groups = search(empty)
    empty.admin.post(f"{empty.url}groups/", {"action": "draft"}, "multipart")
    work()
    names = [issue["name"].lower() for issue in empty.admin.get(f"{empty.api}issues/").json()]
    assert len(names) == len(groups) >= 3
    assert any("sturgeon" in name for name in names)
    assert len(empty.lease()) == 10
    assert not Judgement.objects.exists()


def test_more_like_a_sentence_finds_its_kin_first(empty):
    empty.add_outline(OUTLINE)
    empty.load([*comments(), *([f"B-{n}", text] for n, text in enumerate(BEAVERS))])
    url = f"{empty.url}sentences/{empty.sentence(66)['wording']}/similar/"
    assert {c.passage.text for c in empty.admin.get(url).context["cards"][:6]} == set(BEAVERS[1:])


def test_more_like_an_issue_leaves_out_what_is_filed_there_or_coded(world):
    label(world, 2)
    pk = world.codebook.issues.get(code="FISH").pk
    found = world.admin.get(f"{world.url}issues/{pk}/similar/").context["cards"]
    assert {card.verdict.result.source for card in found} == {"predicted"}
    assert not any("FISH" in card.verdict.codes for card in found)
