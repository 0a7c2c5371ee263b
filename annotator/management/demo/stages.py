"""The demo dockets. Each gets its title last, and a start that finds none carries on the work."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from annotator.actions.codebooks import request_round
from annotator.actions.dockets import describe_docket
from annotator.actions.jobs import enqueue
from annotator.actions.people import grant_role
from annotator.formats.entries import Options
from annotator.jobs.runner import run_here
from annotator.management.demo.labelling import work_the_queue
from annotator.management.demo.reading import read_comments
from annotator.management.demo.responding import respond
from annotator.management.demo.script import FOLDER, Script
from annotator.management.demo.trees import check_trees
from annotator.management.loading import load_docket
from annotator.models import Docket, Job, Role
from annotator.selectors.outline import codebook_of

FRESH, RESPONDING = STAGES = ("fresh", "responding")
FRESH_ID, RESPONDING_ID = "DEMO-2027-0001", "DEMO-2027-0002"
FRESH_TITLE = "Vessel limits on the Alder River (an invented rule, with model-written comments)"
RESPONDING_TITLE = (
    "Vessel limits on the Alder River "
    "(an invented rule, model-labelled, with model-written comments and responses)"
)
TEAM = {
    "model-analyst-1": Role.ANALYST,
    "model-analyst-2": Role.ANALYST,
    "model-writer": Role.WRITER,
    "model-supervisor": Role.SUPERVISOR,
}


def load_demo(stage: str, say: Callable[[str], None]) -> None:
    if not _loaded(FRESH_ID):
        say("Importing the demo docket…")
        describe_docket(None, _import(FRESH_ID), title=FRESH_TITLE)
    if stage == RESPONDING and not _loaded(RESPONDING_ID):
        say("Adding a second docket, with model-labelled work and model-written responses…")
        docket = _import(RESPONDING_ID)
        _work_on(docket)
        describe_docket(None, docket, title=RESPONDING_TITLE)


def _loaded(public_id: str) -> bool:
    return Docket.objects.filter(public_id=public_id).exclude(title="").exists()


def _import(public_id: str) -> Docket:
    comments = (FOLDER / "comments.csv").read_bytes()
    with TemporaryDirectory() as folder:
        table = Path(folder) / "comments.csv"
        table.write_bytes(comments.replace(FRESH_ID.encode(), public_id.encode()))
        files = (FOLDER / "issues.csv", FOLDER / "proposal.txt")
        return load_docket(public_id, [table], Options(), *files)[0]


def _work_on(docket: Docket) -> None:
    # The accounts have no password, and nobody is given a link to them.
    *analysts, writer, supervisor = (
        grant_role(None, name, role, docket)[0] for name, role in TEAM.items()
    )
    script = Script(docket)
    run_here(enqueue(Job.Kind.READING, docket.pk, docket.pk))
    work_the_queue(script, analysts, supervisor)
    read_comments(script, analysts)
    check_trees(script, analysts)
    respond(script, writer, supervisor)
    codebook = codebook_of(docket)
    run_here(request_round(codebook))
    # The workers start with a backlog, behind which the Progress page would stay empty.
    run_here(enqueue(Job.Kind.ASSESS, docket.pk, codebook.pk))
