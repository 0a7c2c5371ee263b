from django.db import models


class Incident(models.Model):
    """Something that broke, for the status page. Like ones in quick succession share a row."""

    class Kind(models.TextChoices):
        WORKER = "worker"
        SERVER = "server"
        DATABASE = "database"
        REDIS = "redis"
        DISK = "disk"
        FEATURES = "features"

    kind = models.CharField(max_length=10, choices=Kind)
    # What it befell, such as a job or a docket, in words: the row outlives both.
    subject = models.TextField(blank=True)
    began_at = models.DateTimeField()
    last_at = models.DateTimeField(db_index=True)
