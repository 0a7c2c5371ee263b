"""Changing the outline in mid-project conserves every judgement."""

import random
from contextlib import suppress

import pytest
from rest_framework.test import APIRequestFactory, force_authenticate

from annotator.actions.labels import rebuild_labels
from annotator.actions.outline import merge_outline, reorder_issue
from annotator.actions.reshaping import merge_issues, restore_issue, retire_issue, split_issue
from annotator.api.issues import IssueChanges
from annotator.errors import InputError
from annotator.formats.outlines import OutlineRow
from annotator.models import Assignment, AuditEvent, Issue, Judgement, Label, Query
from annotator.selectors.coding import standing_labels
from annotator.selectors.outline import issue_codes, outline_of, redirects
from annotator.selectors.review import review_queue
from tests.app.test_outline import HEADER, outline
from tests.app.world import count_queries, work
from tests.samples import TRUTH

STURGEON = "Protect the sturgeon."


def issue(world, code):
    return Issue.ever.get(codebook=world.codebook, code=code)


def change(world, what, code, action="confirm", client=None, **form):
    url = f"{world.url}outline/{issue(world, code).pk}/{what}/"
    return (client or world.admin).post(url, {"action": action, **form}, "multipart")


def waiting(world, client=None):
    page = (client or world.analyst).get(f"{world.url}outline/review/")
    return [card.passage.text for _, card, _ in page.context["rows"]]


def judgements():
    return list(Judgement.objects.order_by("pk").values())


def labels():
    return set(Label.objects.values_list("judgement", "issue"))


def test_a_merge_redirects_labels_through_a_chain_and_can_be_undone(world):
    world.correct(0, ["FISH", "NOISE"])
    given = judgements()
    change(world, "merge", "FISH", into="NOISE")
    assert world.labels_of(STURGEON)[0] == ("NOISE", "coded")
    change(world, "merge", "NOISE", into="COST")
    work()
    assert world.labels_of(STURGEON)[:2] == [("COST", "coded"), ("COST", "inherited")]
    assert outline(world) == [("ENV", ""), ("COST", "")]
    assert set(redirects(world.codebook).values()) == {issue(world, "COST").pk}
    assert not waiting(world)
    change(world, "restore", "FISH")
    assert world.labels_of(STURGEON)[0] == ("FISH;COST", "coded")
    assert judgements() == given
    assert AuditEvent.objects.filter(action="outline.merge").count() == 2


@pytest.mark.parametrize(
    ("what", "form", "expected"),
    [
        ("merge", {"into": "COST"}, [("COST", ""), ("FISH", "COST"), ("NOISE", "COST")]),
        ("merge", {"into": "FISH"}, [("FISH", ""), ("NOISE", "FISH"), ("COST", "")]),
        ("retire", {}, [("FISH", ""), ("NOISE", ""), ("COST", "")]),
    ],
)
def test_the_issues_under_one_that_leaves_stay_in_the_outline(world, what, form, expected):
    change(world, what, "ENV", **form)
    assert outline(world) == expected


@pytest.mark.parametrize("what", ["merge", "split", "retire"])
def test_a_preview_counts_what_is_affected_and_changes_nothing(world, what):
    world.correct(0, ["FISH"])
    world.correct(3, ["FISH", "COST"])
    before = outline(world), labels(), AuditEvent.objects.count()
    page = change(world, what, "FISH", "preview", into="COST", text="Eggs", beside=0)
    impact = page.context["impact"]
    assert (impact.labelled, impact.alone, impact.copies) == (2, 1, 4)
    assert (outline(world), labels(), AuditEvent.objects.count()) == before
    assert change(world, what, "FISH", client=world.analyst).status_code == 403


def test_a_preview_refuses_a_change_that_would_nest_too_deeply(world):
    world.add_outline([HEADER, ["A", "a", "COST"], ["B", "b", "A"], ["C", "c", "B"]])
    assert "levels deep" in change(world, "merge", "ENV", "preview", into="C").text
    assert "levels deep" in change(world, "split", "C", "preview", text="d", beside=0).text


def test_a_split_keeps_labels_standing_until_they_are_reviewed(world):
    world.correct(0, ["FISH"], client=world.analyst)
    world.correct(3, ["NOISE"])
    change(world, "merge", "NOISE", into="FISH")
    change(world, "split", "FISH", text="Eggs: Spawning.\n[ADULT] Adults", beside=0)
    assert outline(world)[2:4] == [("FISH.1", "FISH"), ("ADULT", "FISH")]
    assert world.labels_of(STURGEON)[0] == ("FISH", "coded")
    assert waiting(world) == [STURGEON, next(iter(TRUTH))]
    assert world.analyst.user.username in world.admin.get(f"{world.url}outline/review/").text
    world.correct(0, ["ADULT"], client=world.analyst)
    world.correct(3, ["FISH"], client=world.analyst)
    assert not waiting(world)


def test_a_retired_answer_neither_trains_nor_revives_the_one_it_outranked(world):
    query = next(query for query in world.lease() if query["text"] in TRUTH)
    world.answer(query, [])
    first = Judgement.objects.get()
    first.pk, first.key, first.query = None, "bulk", None
    first.purpose, first.issues = "bulk", [issue(world, "FISH").pk]
    first.save()
    change(world, "retire", "FISH")
    assert not standing_labels(world.codebook)
    assert world.labels_of(query["text"])[0][1] != "coded"
    assert waiting(world) == [query["text"]]


def test_the_labelling_queue_can_settle_a_retired_correction(world):
    world.correct(0, ["FISH"])
    change(world, "retire", "FISH")
    Query.objects.all().delete()
    world.answer(next(query for query in world.lease() if query["text"] == STURGEON), ["COST"])
    assert world.labels_of(STURGEON)[0] == ("COST", "coded")
    assert not waiting(world)


@pytest.mark.parametrize("only_here", [True, False])
def test_a_retired_exception_leaves_review_once_it_is_recoded(world, only_here):
    world.correct(0, ["COST"])
    world.correct(1, ["FISH"], only_here=True)
    change(world, "retire", "FISH")
    assert waiting(world) == [STURGEON]
    world.correct(1, ["NOISE"], only_here=only_here)
    assert not waiting(world)


def test_an_answer_from_an_outbox_may_name_an_issue_that_has_left(world):
    first, second, *_ = world.lease()
    change(world, "merge", "FISH", into="COST")
    change(world, "retire", "NOISE")
    assert world.answer(first, ["FISH"], key="a").status_code == 200
    assert world.answer(second, ["NOISE"], key="b").status_code == 200
    assert world.labels_of(first["text"])[0][0] == "COST"
    assert waiting(world) == [second["text"]]


def test_review_hides_what_the_viewer_has_yet_to_code_blind(world):
    world.correct(0, ["FISH"])
    change(world, "retire", "FISH")
    [target] = Judgement.objects.values("codebook_id", "wording_id", "comment_id")
    Query.objects.create(**target, purpose="calibration", user=world.analyst.user, copies=3)
    assert (waiting(world), waiting(world, world.admin)) == ([], [STURGEON])


def test_the_review_page_makes_as_many_queries_for_many_answers_as_for_one(world):
    world.correct(3, ["FISH"])
    for number in range(4, 10):
        world.correct(number, ["NOISE"])
    change(world, "retire", "FISH")
    waiting(world)
    few = count_queries(lambda: waiting(world))
    change(world, "retire", "NOISE")
    assert count_queries(lambda: waiting(world)) == few


def test_a_departed_code_is_never_given_to_another_issue(world):
    typed = {"action": "type", "text": "Cost\n  Permits"}
    world.admin.post(f"{world.url}outline/", typed, "multipart")
    change(world, "retire", "COST.1")
    world.admin.post(f"{world.url}outline/", typed, "multipart")
    assert outline(world)[-1] == ("COST.2", "COST")
    assert "Restore" in world.add_outline([HEADER, ["cost.1", "x", ""]]).json()["detail"]


def test_an_assignment_follows_a_merge_unless_the_issue_has_its_own(world):
    for code, client in (("FISH", world.analyst), ("COST", world.admin)):
        world.docket.assignments.create(issue=issue(world, code), user=client.user)
    held = Assignment.objects.values_list("issue__code", "user")
    change(world, "merge", "FISH", into="NOISE")
    assert ("NOISE", world.analyst.user.pk) in held.all()
    change(world, "merge", "NOISE", into="COST")
    assert list(held.all()) == [("COST", world.admin.user.pk)]
    change(world, "retire", "COST")
    assert not held.all()


def test_the_api_previews_and_makes_the_same_changes(world):
    def post(client=world.admin, **body):
        request = APIRequestFactory().post("/", body, "json")
        force_authenticate(request, client.user)
        return IssueChanges.as_view()(request, docket_id=world.docket.public_id)

    world.correct(0, ["FISH"])
    merge = {"change": "merge", "issue": "FISH", "into": "COST"}
    assert post(world.analyst, **merge).status_code == 403
    assert post(**merge, preview=True).data == {"labelled": 1, "alone": 1, "copies": 3}
    assert [post(**merge).status_code for _ in range(2)] == [200, 400]
    post(change="split", issue="COST", parts=[{"code": "FEE", "name": "Fees"}])
    post(change="retire", issue="NOISE")
    assert outline(world) == [("ENV", ""), ("COST", ""), ("FEE", "COST")]


def test_restoring_an_issue_twice_says_that_it_is_back(world):
    change(world, "retire", "FISH")
    for _ in range(2):
        change(world, "restore", "FISH")
    assert "already in the outline" in world.admin.get(f"{world.url}outline/").text


@pytest.mark.parametrize("seed", range(4))
def test_any_sequence_of_edits_conserves_judgements_and_labels_equal_a_rebuild(world, seed):
    rng, user, codebook = random.Random(seed), world.admin.user, world.codebook
    # A model of the rules: each sentence's last answer, and where each departed issue went.
    answers, went = {}, {}

    def meaning(pk):
        return meaning(went[pk]) if pk in went else pk

    for step in range(40):
        one, other = rng.choices([node.issue for node in outline_of(codebook)], k=2)
        number = rng.randrange(3, 9)
        assert world.correct(number, [one.code, other.code]).status_code < 300
        answers[number] = {one.pk, other.pk}
        given, edit = judgements(), rng.randrange(7)
        with suppress(InputError):
            if edit == 0:
                merge_outline(user, codebook, [OutlineRow(one.code, f"Name {step}", other.code)])
            elif edit == 1:
                reorder_issue(user, one, rng.choice([-1, 1]))
            elif edit == 2:
                merge_issues(user, one, other)
                went[one.pk] = other.pk
            elif edit == 3:
                retire_issue(user, one)
                went[one.pk] = None
            elif edit == 4 and went:
                back = rng.choice(sorted(went))
                restore_issue(user, Issue.ever.get(pk=back))
                del went[back]
            else:
                split_issue(user, one, [OutlineRow(f"P{step}", "Part", rng.choice([one.code, ""]))])
        assert judgements() == given
        assert set(outline_of(codebook).nodes) == set(issue_codes(codebook))
        meant = {number: set(map(meaning, issues)) for number, issues in answers.items()}
        standing = {label.comment: set(label.issues) for label in standing_labels(codebook)}
        assert standing == {n: issues - {None} for n, issues in meant.items() if issues != {None}}
        queued = {stale.place.comment for stale in review_queue(codebook, user)}
        assert queued >= {number for number, issues in meant.items() if None in issues}
        before = labels()
        rebuild_labels(codebook, {row["wording_id"] for row in given})
        assert labels() == before
