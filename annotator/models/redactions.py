from django.db import models


class Redaction(models.Model):
    """An admin's removal of some of a comment's text. It holds none of that text."""

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="redactions")
    comment = models.ForeignKey("Comment", models.CASCADE, related_name="redactions")
    user = models.ForeignKey("User", models.PROTECT, related_name="+")
    reason = models.TextField()
    whole = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)
