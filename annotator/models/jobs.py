from django.db import models
from django.utils import timezone


class Lane(models.TextChoices):
    """Each lane has its own workers, so that long work never holds up a round."""

    ROUNDS = "rounds"
    PROMPT = "prompt"
    BULK = "bulk"
    IMPORTS = "imports"
    EMBEDDING = "embedding"


class Job(models.Model):
    """Work for a worker. The row is the truth; a broker only carries its id."""

    class Kind(models.TextChoices):
        IMPORT = "import"
        EMBED = "embed"
        ROUND = "round"
        PREDICT = "predict"
        ASSESS = "assess"
        DISCOVER = "discover"
        SKETCH = "sketch"
        READING = "reading"
        TEXTS = "texts"
        ANALYSE = "analyse"
        TREE = "tree"
        TEACH = "teach"
        GATHER = "gather"
        OPINIONS = "opinions"
        FRAMES = "frames"
        SUGGEST = "suggest"
        REDACT = "redact"
        DELETE = "delete"

    class State(models.TextChoices):
        PENDING = "pending"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    # Other kinds go in the bulk lane.
    LANES = {
        Kind.ROUND: Lane.ROUNDS,
        Kind.TREE: Lane.PROMPT,
        Kind.SUGGEST: Lane.PROMPT,
        Kind.ASSESS: Lane.PROMPT,
        Kind.DISCOVER: Lane.PROMPT,
        Kind.IMPORT: Lane.IMPORTS,
        Kind.REDACT: Lane.IMPORTS,
        Kind.DELETE: Lane.IMPORTS,
        Kind.EMBED: Lane.EMBEDDING,
        Kind.ANALYSE: Lane.EMBEDDING,
    }

    TITLES = {
        Kind.IMPORT: "importing comments",
        Kind.EMBED: "embedding sentences",
        Kind.ROUND: "retraining",
        Kind.PREDICT: "predicting issues",
        Kind.ASSESS: "measuring accuracy",
        Kind.DISCOVER: "looking for new issues",
        Kind.SKETCH: "indexing similar sentences",
        Kind.READING: "planning the reading",
        Kind.TEXTS: "finding distinct texts",
        Kind.ANALYSE: "analysing arguments",
        Kind.TREE: "analysing a comment",
        Kind.TEACH: "learning from corrected arguments",
        Kind.GATHER: "gathering claims",
        Kind.OPINIONS: "summing opinions",
        Kind.FRAMES: "merging frames",
        Kind.SUGGEST: "suggesting concerns",
        Kind.REDACT: "redacting",
        Kind.DELETE: "removing what is left",
    }

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=12, choices=Kind)
    # The id of what the job works on: an import, a docket, a codebook, a tree or a strand.
    subject = models.BigIntegerField()
    lane = models.CharField(max_length=12, choices=Lane)
    # Jobs with the same lock run one at a time, in order.
    lock = models.CharField(max_length=40)
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    attempts = models.PositiveSmallIntegerField(default=0)
    # The host and process of the latest attempt.
    worker = models.TextField(blank=True, db_default="")
    due_at = models.DateTimeField(default=timezone.now)
    delivered_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    step = models.CharField(max_length=100, blank=True)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["state", "lane"]), models.Index(fields=["lock", "state"])]
        constraints = [
            models.UniqueConstraint(
                fields=["lock"], condition=models.Q(state="running"), name="one_runs_per_lock"
            ),
            models.UniqueConstraint(
                fields=["kind", "subject"],
                condition=models.Q(state="pending"),
                name="one_waits_per_subject",
            ),
        ]

    @property
    def title(self) -> str:
        return f"{self.TITLES.get(self.Kind(self.kind), self.kind)} in {self.docket.public_id}"

    @property
    def finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)


class Worker(models.Model):
    """When a lane last had a live worker, so that a missing one can be reported."""

    lane = models.CharField(max_length=12, choices=Lane, primary_key=True)
    seen_at = models.DateTimeField()
