from django.db import models


class AuditEvent(models.Model):
    """Who did what. No user means the command line."""

    docket = models.ForeignKey("Docket", models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey("User", models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=40)
    detail = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)
