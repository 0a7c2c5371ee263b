from datetime import UTC, datetime

from django.db import transaction

from annotator.actions.audit import record
from annotator.actions.labels import append_batch
from annotator.actions.people import grant_role
from annotator.models import AuditEvent, Batch, Comment, Judgement, Query, Role
from annotator.selectors import log
from tests.app.world import count_queries
from tests.samples import read_table


def page(world, **filters):
    return world.admin.get(f"{world.url}log/", filters)


def found(world, **filters):
    return [row.entry.event.action for row in page(world, **filters).context["rows"]]


def export(world, url=None, **filters):
    reply = world.admin.get(url or f"{world.url}log.csv", filters)
    return read_table(b"".join(reply.streaming_content).decode())


def test_a_label_shows_its_sentence_and_issue_and_links_to_its_comment(world):
    world.correct(1, ["COST"], position=2, client=world.analyst)
    text = page(world, kind="labels").text
    assert "The fee is too high." in text and ">Cost<" in text
    assert f'href="{world.url}comments/1/#s2"' in text


def test_each_filter_narrows_the_page_and_the_export_alike(world):
    world.correct(1, ["ENV"], client=world.analyst)
    label = AuditEvent.objects.filter(action="label.correction")
    # Late on 1 March in Eastern time.
    label.update(created_at=datetime(2020, 3, 2, 3, tzinfo=UTC))
    for filters in (
        {"kind": "labels"},
        {"person": world.analyst.user.username.upper()},
        {"q": "protect STURGEON"},
        {"q": "corrected environment"},
        {"q": "C-1 analyst"},
        {"since": "2020-03-01", "until": "2020-03-01"},
    ):
        assert found(world, **filters) == ["label.correction"], filters
        AuditEvent.objects.filter(action="export").delete()
        rows = [row["action"] for row in export(world, **filters) if row["action"] != "export"]
        assert rows == ["label.correction"], filters
        AuditEvent.objects.filter(action="export").delete()
    assert found(world, person="nobody") == found(world, q="%") == []
    assert found(world, kind="other") == ["docket.create"]


def test_bad_filters_are_refused_and_extreme_dates_are_not(empty):
    for filters in ({"since": "soon"}, {"kind": "x"}, {"before": "9" * 30}):
        assert "Nothing matches" in page(empty, **filters).text
        assert empty.admin.get(f"{empty.url}log.csv", filters).status_code == 400
    assert found(empty, since="0001-01-01", until="9999-12-31")


def test_what_people_typed_is_found_in_any_case_and_stays_text(empty):
    record("campaign.rename", None, empty.docket.pk, name="<b>Peña</b>")
    assert "&lt;b&gt;Peña" in page(empty, q="PEÑA").text


def test_an_export_is_logged_with_its_filters(empty):
    export(empty, kind="people")
    event = AuditEvent.objects.get(action="export")
    assert (event.user, event.detail) == (empty.admin.user, {"what": "audit log", "kind": "people"})


def test_a_dockets_log_is_its_own_and_for_its_admins(empty, new_world):
    new_world()
    assert {row["docket"] for row in export(empty)} == {"TEST-1"}
    assert "TEST-2" not in page(empty).text
    supervisor = empty.person("supervisor", Role.SUPERVISOR)
    assert {supervisor.get(empty.url + url).status_code for url in ("log/", "log.csv")} == {403}
    grant_role(None, empty.admin.user.username, Role.ADMIN, None)
    assert {row["docket"] for row in export(empty, "/log.csv")} == {"TEST-1", "TEST-2", ""}


def test_pages_and_chunks_miss_and_repeat_nothing(empty, monkeypatch):
    monkeypatch.setattr(log, "PER_PAGE", 2)
    monkeypatch.setattr(log, "PER_CHUNK", 2)
    for _ in range(3):
        record("docket.describe", None, empty.docket.pk)
    exported = [int(row["id"]) for row in export(empty)]
    assert exported == list(AuditEvent.objects.order_by("-pk").values_list("pk", flat=True))

    def ids(**place):
        return [entry.event.pk for entry in page(empty, **place).context["page"].entries]

    assert ids() + ids(before=exported[1]) == exported[:4]
    assert ids(after=exported[6]) == exported[4:6]
    assert ids(after=exported[1]) == exported[:2]


def test_an_answer_that_the_viewer_still_owes_is_not_shown_found_or_exported(world):
    world.correct(5, ["NOISE"], client=world.analyst)
    first = Judgement.objects.get()
    target = {"codebook": world.codebook, "wording": first.wording, "comment": first.comment}
    with transaction.atomic():
        batch = Batch.objects.create(codebook=world.codebook, user=first.user, purpose="bulk")
        append_batch(batch, [Judgement(**target, issues=first.issues, suggestion_visible=False)])
    Query.objects.all().delete()
    owed = Query.objects.create(
        **target, user=world.admin.user, purpose="calibration", rank=0, copies=1
    )
    grant_role(None, world.admin.user.username, Role.ADMIN, None)
    for url in (f"{world.url}log", "/log"):
        assert "noise" not in world.admin.get(f"{url}/", {"kind": "labels"}).text.lower()
        assert "NOISE" not in str(export(world, f"{url}.csv", kind="labels"))
    assert len(found(world, kind="labels")) == 2
    assert found(world, kind="labels", q="noise") == []
    owed.delete()
    assert len(found(world, kind="labels", q="noise")) == 2


def test_a_withdrawn_comments_text_leaves_the_log(world):
    world.correct(1, ["COST"])
    Comment.objects.filter(public_id="C-1").update(status=Comment.Status.WITHDRAWN)
    assert "Protect" not in page(world).text + str(export(world))
    assert found(world, q="protect") == []


def test_more_rows_cost_no_more_queries(world):
    world.correct(1, ["COST"])
    before = count_queries(lambda: page(world))
    world.label_round()
    assert count_queries(lambda: page(world)) == before
