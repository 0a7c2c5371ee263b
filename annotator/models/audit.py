from django.db import models


class AuditEvent(models.Model):
    """Who did what. No user means the command line, or someone who failed to sign in."""

    docket = models.ForeignKey(
        "Docket", models.CASCADE, null=True, related_name="+", db_index=False
    )
    user = models.ForeignKey("User", models.PROTECT, null=True, related_name="+", db_index=False)
    action = models.CharField(max_length=40)
    detail = models.JSONField(default=dict)
    # The detail's values in lower case, each between line breaks, since the two databases
    # neither spell JSON nor fold case alike.
    words = models.TextField(default="")
    # Copied from the detail, so that a search can follow them.
    judgement_id = models.BigIntegerField(null=True)
    batch_id = models.BigIntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        # The log is read newest first.
        indexes = [models.Index(fields=["docket", "id"]), models.Index(fields=["user", "id"])]
