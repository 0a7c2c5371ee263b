import csv

import pytest
from django.test import Client

from annotator.actions.people import grant_role
from annotator.management.demo import stages
from annotator.management.demo.script import FOLDER, Script
from annotator.models import AuditEvent, Docket, Judgement, Role, User, Waiver
from annotator.selectors.accuracy import assessment_of
from annotator.selectors.audits import findings
from annotator.selectors.coverage import coverage_of
from annotator.selectors.outline import codebook_of
from annotator.selectors.trees import agreement_on_trees
from tests.app.world import work


def test_the_later_demo_fills_every_view_even_after_an_interrupted_start(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(stages, "respond", interrupt)
        stages.load_demo("responding", print)
    stages.load_demo("responding", print)
    events = AuditEvent.objects.count()
    stages.load_demo("responding", pytest.fail)
    assert AuditEvent.objects.count() == events

    fresh, docket = Docket.objects.order_by("public_id")
    assert not Judgement.objects.filter(codebook__docket=fresh).exists()
    assert "model-labelled" in docket.title
    for user in User.objects.all():
        assert user.username.startswith("model-") and not user.can_sign_in()
        assert [membership.docket for membership in user.memberships.all()] == [docket]
    with (FOLDER / "labels.csv").open(encoding="utf-8") as file:
        assert len(Script(docket).answers) > 0.95 * len(list(csv.DictReader(file)))

    codebook = codebook_of(docket)
    purposes = set(Judgement.objects.filter(codebook=codebook).values_list("purpose", flat=True))
    assert purposes == {"query", "sample", "second", "audit", "adjudication", "reading"}
    assert assessment_of(codebook)
    assert findings(codebook)[0].answered and agreement_on_trees(docket)[0] == 7
    states = set(docket.concerns.values_list("response__state", flat=True))
    assert states == {"draft", "review", "approved"}
    assert docket.concerns.values("response").distinct().count() == docket.concerns.count() - 1
    assert docket.excerpts.exclude(set_aside="").exists()
    coverage, kinds = coverage_of(docket), Waiver.Kind
    assert all(coverage.open[kind] for kind in (kinds.UNREAD, kinds.EXCERPT, kinds.CONCERN))
    assert sum(coverage.waived.values()) == 1

    work("suggest")
    assert docket.excerpts.filter(group__isnull=False).exists()
    client = Client()
    client.force_login(grant_role(None, "admin", Role.ADMIN, None)[0])
    for page, shown in {
        "team/": "model-analyst-2",
        "team/adjudicate/": "model-analyst-1",
        "team/progress/": "model-analyst-1",
        "audits/": "model-supervisor",
        "comments/0/": "model-analyst-1",
        f"respond/concerns/{docket.concerns.first().pk}/": "The agency agrees.",
    }.items():
        assert shown in client.get(f"/dockets/{docket.public_id}/{page}").text, page
