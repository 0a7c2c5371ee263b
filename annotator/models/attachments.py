from bisect import bisect_right

from django.db import models


class Attachment(models.Model):
    """A file of a comment, whether or not it could be had or read."""

    class State(models.TextChoices):
        READ = "read"
        EXPANDED = "expanded", "Expanded into comments"
        DISMISSED = "dismissed", "Nothing to read"
        MISSING = "missing", "Listed, but missing"
        ENCRYPTED = "encrypted"
        BROKEN = "broken"
        SCANNED = "scanned", "Scanned, and not read"
        NO_TEXT = "no text", "No text found"
        UNSUPPORTED = "unsupported", "Unsupported type"
        TOO_LARGE = "too large", "Too large"
        SPREADSHEET = "spreadsheet", "Spreadsheet of comments"

    SETTLED = (State.READ, State.EXPANDED, State.DISMISSED)

    docket = models.ForeignKey("Docket", models.CASCADE, related_name="attachments")
    comment = models.ForeignKey("Comment", models.CASCADE, related_name="attachments")
    # Names it within its comment, whatever its format.
    key = models.TextField()
    name = models.TextField()
    state = models.CharField(max_length=12, choices=State, default=State.MISSING)
    detail = models.TextField(blank=True)
    urls = models.JSONField(default=list)
    # The hashes of every file given for it, oldest first, and of the one that was read.
    files = models.JSONField(default=list)
    sha256 = models.CharField(max_length=64, blank=True)
    ocr = models.BooleanField(default=False)
    # Its text's place in the comment's body, and where in that text each page starts.
    start = models.PositiveIntegerField(default=0)
    end = models.PositiveIntegerField(default=0)
    pages = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]

    @property
    def waiting(self) -> bool:
        return self.state not in self.SETTLED

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.pages, offset - self.start) or None
