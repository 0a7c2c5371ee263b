"""Ways to find what the outline and the model have missed."""

from django.db import models


class MissAudit(models.Model):
    """A random sample of what was predicted "no issue" and never read."""

    codebook = models.ForeignKey("Codebook", models.CASCADE, related_name="audits")
    user = models.ForeignKey("User", models.PROTECT, related_name="+")
    # The row numbers of the wordings drawn, and how many there were to draw from.
    wordings = models.JSONField()
    population = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)


class Group(models.Model):
    """Like sentences that fit no issue. Each search replaces the last one's groups."""

    codebook = models.ForeignKey("Codebook", models.CASCADE, related_name="groups")
    phrases = models.JSONField()
    # Row numbers, the most typical first.
    wordings = models.JSONField()
    issue = models.ForeignKey("Issue", models.SET_NULL, null=True, related_name="+")

    @property
    def name(self) -> str:
        name = ", ".join(self.phrases[:2])
        return name[:1].upper() + name[1:]
