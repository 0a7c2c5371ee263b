from pathlib import Path

import pytest
from django.utils import timezone

from annotator.actions.codebooks import request_round
from annotator.jobs import rounds, runner, training, vectors
from annotator.jobs.run import Run, TakenOverError
from annotator.models import Job
from learning.encoder import Encoder, EncoderUnavailable
from tests.app.world import work
from tests.samples import OUTLINE, TRUTH, comments


def accuracy(world):
    predicted = [r for r in world.export("sentences") if r["source"] == "predicted"]
    scored = [row["issues"] == TRUTH[row["text"]] for row in predicted if row["text"] in TRUTH]
    return sum(scored) / len(scored)


@pytest.fixture
def with_encoder(settings):
    try:
        Encoder()
    except EncoderUnavailable as error:
        pytest.skip(str(error))
    settings.ENCODER = ""


def test_ten_answers_start_a_round_and_the_model_learns(world):
    before = accuracy(world)
    for number in (2, 3, 4):
        world.label_round()
        work()
        assert world.status()["round"] == number
    assert accuracy(world) > max(before, 0.9)


def test_fewer_answers_are_learned_a_little_later(world):
    world.answer(world.lease()[0], [])
    work()
    assert world.status()["learned"] == 0
    Job.objects.filter(kind="round").update(due_at=timezone.now())
    work()
    assert world.status()["learned"] == 1


def test_labels_that_arrive_during_a_round_cause_exactly_one_more(world, monkeypatch):
    rank, during = rounds._rank, []

    def label_meanwhile(*arguments):
        seats = rank(*arguments)
        while len(during) < 30:
            during.extend(world.label_round())
        return seats

    monkeypatch.setattr(rounds, "_rank", label_meanwhile)
    request_round(world.codebook)
    work()
    assert (world.status()["round"], world.status()["learned"]) == (3, 30)
    assert not {q["text"] for q in during} & {q["text"] for q in world.lease()}


def test_a_failed_round_leaves_labelling_and_export_working(world, monkeypatch):
    monkeypatch.setattr(runner, "MAX_ATTEMPTS", 1)
    monkeypatch.setattr(rounds, "_rank", lambda *_: 1 / 0)
    world.label_round()
    work()
    assert "ZeroDivisionError" in world.admin.get(world.url).text
    assert sum(bool(query["suggestions"]) for query in world.label_round()) == 9
    assert {"coded", "predicted"} <= {row["source"] for row in world.export("sentences")}


def test_one_seed_gives_one_queue(new_world):
    queues = []
    for world in (new_world(), new_world()):
        world.add_outline(OUTLINE)
        world.load(comments())
        world.label_round()
        work()
        queues.append([query["text"] for query in world.lease()])
    assert queues[0] == queues[1]


def test_a_docket_larger_than_the_pool_is_predicted_whole(empty, monkeypatch):
    monkeypatch.setattr(training, "POOL", 20)
    monkeypatch.setattr(training, "MOST_COPIED", 5)
    empty.add_outline(OUTLINE)
    empty.load(comments())
    assert {r["source"] for r in empty.export("sentences") if r["text"] in TRUTH} == {"predicted"}


def test_without_the_model_the_app_says_so(world):
    assert not world.status()["embedded"]
    assert "Working on words alone" in world.analyst.get(world.url).text


def test_vectors_arrive_behind_the_import_and_a_damaged_shard_is_made_again(
    with_encoder, empty, monkeypatch, settings
):
    monkeypatch.setattr(vectors, "BLOCK", 32)
    monkeypatch.setattr("annotator.jobs.embed.BLOCK", 32)
    empty.add_outline(OUTLINE)
    empty.load(comments())
    assert empty.status()["embedded"]
    shards = sorted(Path(settings.DATA_DIR, "features", empty.docket.uid.hex).iterdir())
    assert len(shards) == 3
    whole = shards[0].read_bytes()
    shards[0].write_bytes(whole[:200])
    empty.label_round()
    work()
    assert shards[0].read_bytes() == whole
    assert accuracy(empty) > 0.8


def test_a_job_runs_once_and_waits_for_its_lock(world):
    first = request_round(world.codebook)
    Job.objects.filter(pk=first.pk).update(state="running", heartbeat_at=timezone.now())
    second = request_round(world.codebook)
    assert not runner.run_job(first.pk)
    assert not runner.run_job(second.pk)


def test_a_worker_given_up_for_dead_can_write_no_more(world):
    job = runner._claim(request_round(world.codebook).pk)
    Job.objects.filter(pk=job.pk).update(heartbeat_at=timezone.now() - 2 * runner.SILENCE)
    runner.recover_abandoned()
    assert runner._claim(job.pk)
    with pytest.raises(TakenOverError):
        Run(job).report("Still here")
