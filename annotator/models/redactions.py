from django.db import models

from analysis.redaction import Cut, Fingerprint, Span, marker


class Redaction(models.Model):
    """An admin's removal of some of a comment's text. It holds none of that text."""

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="redactions")
    comment = models.ForeignKey("Comment", models.CASCADE, related_name="redactions")
    user = models.ForeignKey("User", models.PROTECT, related_name="+")
    reason = models.TextField()
    whole = models.BooleanField()
    # The words' `Fingerprint`; empty for a whole comment.
    fingerprint = models.JSONField(default=list)
    # Whether it extends to the comments that have the same sentences. Each gets a row of its own.
    everywhere = models.BooleanField(default=False)
    # Digests of those sentences, by which an import knows a later copy.
    sentences = models.JSONField(default=list)
    # Pairs of wordings: one that had the words, and the one that stands for it in redacted
    # comments. They are the same if no other comment has it. A rerun carries on from these.
    moves = models.JSONField(default=list)
    done = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    @property
    def marker(self) -> str:
        return marker(self.reason)

    def find(self, text: str) -> list[Span]:
        if self.whole:
            return [(0, len(text))] if text else []
        return Fingerprint(*self.fingerprint).find(text)

    def cut(self, text: str) -> Cut:
        return Cut(text, self.find(text), self.marker)

    def scrub(self, text: str) -> str:
        return self.cut(text).text

    def extended_to(self, comment_id: int) -> "Redaction":
        same = {n: getattr(self, n) for n in ("docket_id", "user_id", "reason", "fingerprint")}
        return Redaction(comment_id=comment_id, whole=False, done=True, **same)
