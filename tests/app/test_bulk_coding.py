from urllib.parse import urlencode

from annotator.actions import bulk_coding
from annotator.models import AuditEvent, Batch, Judgement, Query, Role
from tests.app.world import count_queries
from tests.samples import TRUTH

PROTECT = "Protect the sturgeon."


def send(world, body, client=None, **search):
    url = f"{world.url}search/code/?{urlencode(search)}"
    return (client or world.analyst).post(url, body, "multipart", follow=True)


def ask(world, code, ticked=None, client=None, **search):
    """The plan on the confirmation, and a way to send its form."""
    issue = world.codebook.issues.get(code=code).pk
    chosen = {"everything": "on"} if ticked is None else {"wordings": ticked}
    shown = send(world, {"add": issue, **chosen}, client, **search).context
    body = {"add": issue, "key": shown["key"], "wordings": " ".join(map(str, shown["wordings"]))}
    return shown["plan"], lambda: send(world, body, client, **search)


def undo(world, client=None):
    body = {"batch": Batch.objects.latest("pk").pk}
    return (client or world.analyst).post(f"{world.url}search/undo/", body, "multipart")


def issues(world, number, position=1):
    sentence = world.sentence(number, position)
    return set(sentence["issues"]) if sentence["judgement"] else None


def test_all_hits_are_coded_only_after_a_confirmation_that_counts_them(world):
    world.correct(0, ["COST"])
    plan, confirm = ask(world, "FISH", q="sturgeon")
    spawning = sum("Sturgeon" in text for text in TRUTH)
    assert (len(plan.judgements), plan.copies, plan.labelled) == (spawning + 1, spawning + 3, 1)
    assert not Batch.objects.exists()
    assert "Recent bulk coding" in confirm().text
    made = Batch.objects.get().judgements.values_list("purpose", "suggestion_visible")
    assert list(made) == [("bulk", True)] * (spawning + 1)
    assert (
        sum(
            "FISH" in row["issues"]
            for row in world.export("sentences")
            if row["source"] != "predicted"
        )
        == plan.copies
    )
    assert issues(world, 2) == {"FISH", "COST"}
    assert AuditEvent.objects.filter(action="label.bulk").count() == 1


def test_only_ticked_sentences_that_are_hits_are_coded(world):
    ticked = [world.sentence(0, position)["wording"] for position in (1, 2)]
    ask(world, "FISH", [*ticked, 99999], q="sturgeon")[1]()
    assert [judgement.wording.text for judgement in Judgement.objects.all()] == [PROTECT]


def test_hits_that_arrive_after_the_confirmation_are_not_swept_in(world):
    _, confirm = ask(world, "FISH", q="protect")
    world.load([["id", "text"], ["LATE", "Protect the otters."]])
    confirm()
    assert Judgement.objects.count() == 1


def test_sending_twice_changes_nothing_even_after_an_undo(world):
    _, confirm = ask(world, "FISH", q="protect")
    confirm()
    confirm()
    assert Judgement.objects.count() == 1
    assert ask(world, "FISH", q="protect")[0].done == 1
    undo(world)
    undo(world)
    assert "Nothing was changed" in confirm().text
    assert (Judgement.objects.count(), issues(world, 0)) == (2, None)


def test_an_undo_restores_what_people_had_said(world):
    world.correct(0, ["COST"])
    ask(world, "FISH", q="sturgeon")[1]()
    undo(world)
    assert (issues(world, 0), issues(world, 3)) == ({"COST"}, None)
    [batch] = world.analyst.get(f"{world.url}search/").context["batches"]
    assert (batch.undone, batch.sentences) == (True, 8)


def test_only_its_author_or_a_supervisor_undoes_a_batch(world, new_world):
    ask(world, "FISH", q="protect")[1]()
    colleague, other = world.person("colleague"), new_world()
    assert 'name="batch"' not in colleague.get(f"{world.url}search/").text
    assert undo(world, colleague).status_code == 403
    assert undo(other, other.admin).status_code == 404
    assert issues(world, 0) == {"FISH"}
    undo(world, world.person("chief", Role.SUPERVISOR))
    assert issues(world, 0) is None


def test_adjudicated_and_hidden_sentences_and_signatures_are_left_alone(world):
    world.correct(0, ["COST"])
    Judgement.objects.update(purpose=Judgement.Purpose.ADJUDICATION)
    seat = Query.objects.filter(wording__text="The fee is too high.")
    assert seat.update(purpose=Query.Purpose.CALIBRATION, user=world.analyst.user)
    plan, confirm = ask(world, "FISH", [world.sentence(0, n)["wording"] for n in (1, 2, 3)])
    assert (plan.adjudicated, plan.hidden, plan.courtesies, plan.labelled) == (1, 1, 1, 0)
    confirm()
    assert not Batch.objects.exists()


def test_the_list_of_batches_does_not_betray_a_hidden_label(world):
    ask(world, "FISH", client=world.admin, q="protect")[1]()
    assert world.analyst.get(f"{world.url}search/").context["batches"]
    coded = Judgement.objects.values("codebook_id", "wording_id", "comment_id").get()
    Query.objects.create(**coded, purpose="calibration", user=world.analyst.user, copies=3)
    assert not world.analyst.get(f"{world.url}search/").context["batches"]


def test_an_exception_changes_only_when_it_is_the_hit(world):
    world.correct(0, ["COST"], only_here=True)
    plan, confirm = ask(world, "FISH", q="protect")
    confirm()
    assert (plan.copies, issues(world, 0), issues(world, 2)) == (2, {"COST"}, {"FISH"})
    cost = world.codebook.issues.get(code="COST").pk
    plan, confirm = ask(world, "NOISE", q="protect", issue=cost)
    confirm()
    assert (plan.copies, issues(world, 0), issues(world, 2)) == (1, {"COST", "NOISE"}, {"FISH"})


def test_a_request_that_cannot_be_met_says_why(world, monkeypatch):
    monkeypatch.setattr(bulk_coding, "MAX_SENTENCES", 3)
    fish = world.codebook.issues.get(code="FISH").pk
    for body, reason in [
        ({"add": fish, "everything": "on"}, "At most 3 distinct"),
        ({"add": fish}, "Tick at least one"),
        ({"add": fish, "wordings": "x"}, "not sentences of this search"),
        ({"add": 0, "everything": "on"}, "Choose an issue to add."),
    ]:
        assert reason in send(world, {**body, "key": "k"}, q="sturgeon").text
    assert not Judgement.objects.exists()


def test_the_number_of_queries_does_not_grow_with_the_batch(world):
    ask(world, "COST", q="fee")[1]()
    few = ask(world, "NOISE", q='"noise from the mill"')[1]
    many = ask(world, "NOISE", q="horns")[1]
    assert count_queries(few) == count_queries(many)
