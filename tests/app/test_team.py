import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from annotator.actions.labels import append
from annotator.actions.reshaping import merge_issues, retire_issue
from annotator.jobs.training import Corpus, Lessons
from annotator.models import Judgement, Query, Reading, Role
from annotator.selectors.team import people_of
from tests.app.teamwork import agreement, code_twice, configure
from tests.app.world import count_queries, work

PAGES = ["", "disagreements/", "adjudicate/", "progress/", "settings/"]
ANSWERS = [("FISH", "FISH"), ("FISH", "NOISE"), ("COST", "FISH COST"), ("", ""), ("COST", "")]


@pytest.fixture
def second(world):
    return world.person("second")


@pytest.fixture
def asked(world, second):
    return code_twice(world, second, *ANSWERS)


def page(world, path="", **query):
    reply = world.admin.get(f"{world.url}team/{path}", query)
    assert reply.status_code == 200
    return reply


def decide(world, shown, issues):
    fields = dict(re.findall(r'name="(wording|seen|key)" value="(\w+)"', shown.text))
    body = {**fields, "issues": issues}
    return world.admin.post(f"{world.url}team/adjudicate/", body, "multipart")


def issue(world, code):
    return world.codebook.issues.get(code=code).pk


def test_the_figures_equal_those_worked_out_by_hand(world, asked):
    found = agreement(world)
    overall = {name: figure["value"] for name, figure in found["overall"].items()}
    assert (overall["overlap"], overall["top_level_overlap"]) == (3 / 5, 4 / 5)
    assert overall["cohen"] == pytest.approx((2 / 5 - 4 / 25) / (1 - 4 / 25))
    assert overall["fleiss"] == pytest.approx((2 / 5 - 24 / 100) / (1 - 24 / 100))
    assert found["pairs"][0]["scores"] == found["periods"][0]["scores"] == found["overall"]
    counts = {row["code"]: (row["first"], row["second"], row["match"]) for row in found["issues"]}
    assert counts == {
        "ENV": (2, 3, 2),
        "FISH": (2, 2, 1),
        "NOISE": (0, 1, 0),
        "COST": (2, 1, 1),
        None: (1, 2, 1),
    }
    confused = {(row["one"], row["other"]) for row in found["confused"]}
    assert confused == {("FISH", "NOISE"), (None, "COST")}


def test_without_overlap_agreement_is_shown_as_undefined(world):
    world.label_round()
    undefined = {"value": None, "low": None, "high": None, "n": 0}
    assert list(agreement(world)["overall"].values()) == [undefined] * 5
    text = page(world).text
    assert text.count("Undefined") == text.count("n = 0") == 5


def test_only_independent_first_answers_count(world, second, asked):
    before = agreement(world)
    given = Judgement.objects.get(query=asked[1][1]["id"])
    given.supersedes_id, given.pk, given.key = given.pk, None, ""
    append(given, ["FISH"])
    world.correct(asked[4][0]["comment_number"], ["NOISE"], asked[4][0]["position"])
    assert agreement(world) == before
    world.act(asked[0][1], "undo", second)
    Judgement.objects.filter(query=asked[3][0]["id"]).update(suggestion_visible=True)
    assert agreement(world)["overall"]["overlap"]["n"] == 3
    world.answer(asked[0][1], ["COST"], second)
    assert agreement(world)["overall"]["overlap"]["value"] == 1 / 4


def test_merged_issues_agree_and_a_retired_one_is_not_no_issue(world, asked):
    issues = {each.code: each for each in world.codebook.issues.all()}
    merge_issues(world.admin.user, issues["NOISE"], issues["FISH"])
    retire_issue(world.admin.user, issues["COST"])
    assert page(world, "adjudicate/").context["waiting"] == 0
    overlap = agreement(world)["overall"]["overlap"]
    assert (overlap["value"], overlap["n"]) == (1, 3)


def test_the_model_is_a_coder_only_on_the_sample_that_it_never_trained_on(world):
    world.admin.patch(f"{world.api}learner/", {"sample_percent": 30})
    for _ in range(4):
        work()
        world.label_round()
    work()
    agreement(world)
    work()
    found, sample = agreement(world), Query.objects.filter(purpose="sample", state="answered")
    [pair] = found["pairs"]
    assert pair["second"]["name"] == "The model"
    assert pair["scores"]["overlap"]["n"] == sample.count() > 0
    assert found["overall"]["overlap"]["n"] == 0
    coders = [pair["first"]["id"], pair["second"]["id"]]
    assert agreement(world, coder=coders)["overall"] == pair["scores"]
    for path in PAGES[:2]:
        assert "The model" in page(world, path, coder=coders).text


def test_agreement_is_split_by_day_and_then_by_week(world, asked):
    early = Judgement.objects.filter(query__in=[query["id"] for query in asked[0]])
    for days, period in ((3, "day"), (40, "week")):
        early.update(created_at=timezone.now() - timedelta(days))
        found = agreement(world)
        assert found["period"] == period
        assert [each["scores"]["overlap"]["n"] for each in found["periods"]] == [1, 4]
    assert "data:image/svg" in page(world).text


def test_each_figure_leads_to_the_sentences_behind_it(world, second, asked):
    def behind(**query):
        shown = page(world, "disagreements/", **query).context["disputes"]
        texts = [first["text"] for first, _ in asked]
        return [texts.index(dispute.card.passage.text) for dispute in shown]

    assert behind() == behind(coder=[world.analyst.user.pk, second.user.pk]) == [1, 2, 4]
    assert behind(issue=[issue(world, "NOISE"), issue(world, "FISH")]) == [1]
    assert behind(issue=issue(world, "ENV")) == [2]
    assert behind(issue=0) == [4]


def test_an_adjudication_is_what_trains_and_exports_and_leaves_the_figures(world, asked):
    before, text = agreement(world), asked[1][0]["text"]
    shown = page(world, "adjudicate/")
    assert [side.codes for side in shown.context["dispute"].sides] == ["FISH", "NOISE"]
    replies = [decide(world, shown, "NOISE;COST") for _ in range(2)]
    given = Judgement.objects.get(purpose="adjudication")
    assert ("NOISE;COST", "coded") in world.labels_of(text)
    lessons = Lessons.of(world.codebook, Corpus(world.docket))
    assert given.pk in {label.judgement for label in lessons.training + lessons.sample}
    assert agreement(world) == before
    following = world.admin.get(replies[1].url).context
    assert (following["waiting"], following["previous"].settled) == (2, True)
    assert following["dispute"].card.passage.text == asked[2][0]["text"]


def test_a_stale_adjudication_gets_a_conflict_and_then_a_fresh_page(world, asked):
    one, other = page(world, "adjudicate/"), page(world, "adjudicate/")
    decide(world, one, "FISH")
    refused = decide(world, other, "")
    assert refused.status_code == 409 and "Not saved" in refused.text
    assert ("FISH", "coded") in world.labels_of(asked[1][0]["text"])
    assert decide(world, refused, "").status_code == 302
    assert ("", "coded") in world.labels_of(asked[1][0]["text"])


def test_bad_input_is_refused(world, asked):
    assert decide(world, page(world, "adjudicate/"), "NOPE").status_code == 400
    assert world.admin.post(f"{world.url}team/adjudicate/", {}, "multipart").status_code == 400
    for path in ("?coder=x", "?coder=1", "?coder=0&coder=0", "adjudicate/?wording=99999"):
        assert world.admin.get(f"{world.url}team/{path}").status_code == 404
    assert world.admin.get(f"{world.api}agreement/?coder=1").status_code == 400


def test_a_supervisor_sees_no_answers_to_a_sentence_that_they_have_yet_to_code(world, second):
    configure(world, "calibrate", size=1)
    for client, code in ((world.analyst, "FISH"), (second, "COST")):
        world.answer(world.lease(client)[0], [code], client)
    assert agreement(world)["issues"] == page(world, "disagreements/").context["disputes"] == []
    assert page(world, "adjudicate/").context["dispute"] is None
    world.answer(world.lease(world.admin)[0], ["COST"], world.admin)
    sides = page(world, "adjudicate/").context["dispute"].sides
    assert [(side.codes, len(side.coders)) for side in sides] == [("COST", 2), ("FISH", 1)]


def test_progress_counts_each_persons_work_and_leaves_breaks_out_of_the_pace(world):
    queries, start = world.label_round(), timezone.now() - timedelta(days=8)
    world.act(queries[-1], "undo")
    for at, query in enumerate(queries[:9]):
        when = start + timedelta(seconds=30 * at, days=2 * (at > 3))
        Judgement.objects.filter(query=query["id"]).update(created_at=when)
    world.correct(5, ["COST"])
    task = world.docket.tasks.first()
    Reading.objects.create(docket=world.docket, comment_id=task.pk, user=world.analyst.user)
    admin, analyst = people_of(world.codebook)
    assert (len(analyst.times), analyst.recent, analyst.per_hour, analyst.read) == (9, 5, 120, 1)
    assert (admin.times, admin.per_hour, admin.other_labels) == ([], None, 1)
    shown = page(world, "progress/").context
    assert (shown["answers"], shown["unread"]) == (9, world.docket.tasks.count() - 1)

    scripted = [start + timedelta(seconds=0.06 * at + at // 10) for at in range(100)]
    assert replace(analyst, times=scripted).per_hour is None


def test_the_teams_pages_are_for_supervisors_and_work_in_an_empty_docket(empty):
    urls = [f"{empty.api}agreement/", *(f"{empty.url}team/{path}" for path in PAGES)]
    for role, status in ((Role.SUPERVISOR, 200), (Role.ANALYST, 403), (Role.WRITER, 403)):
        client = empty.person(f"a-{role}", role)
        assert {client.get(url).status_code for url in urls} == {status}


def test_query_counts_do_not_grow_with_the_team_or_its_answers(world, asked):
    def counts():
        for path in PAGES:
            page(world, path)
        return [count_queries(lambda path=path: page(world, path)) for path in PAGES]

    # Enough to reach the random sample, whose first answer starts the model's assessment.
    code_twice(world, world.person("third"), *ANSWERS)
    before = counts()
    code_twice(world, world.person("fourth"), *ANSWERS)
    assert counts() == before
