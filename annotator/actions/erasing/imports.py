"""Keeping redacted words out of what later imports bring."""

from collections.abc import Sequence

from analysis.redaction import digest
from analysis.sentences import Splitter
from annotator.actions.attachments import Part
from annotator.actions.erasing.comments import withhold
from annotator.models import Docket, Redaction


class Copies:
    """Knows the sentences that were redacted in every comment that had them."""

    def __init__(self, docket: Docket, splitter: Splitter) -> None:
        self.splitter = splitter
        self.wide = list(docket.redactions.filter(everywhere=True, done=True))

    def redactions_for(self, texts: Sequence[str]) -> list[Redaction]:
        if not self.wide:
            return []
        found = {digest(each.key) for text in texts for each in self.splitter.split(text)}
        return [each for each in self.wide if not found.isdisjoint(each.sentences)]


def scrub_parts(parts: list[Part], redactions: Sequence[Redaction]) -> None:
    for redaction in redactions:
        for at, (attachment, text) in enumerate(parts):
            attachment.name = redaction.scrub(attachment.name)
            if (cut := redaction.cut(text)).spans:
                withhold(attachment)
                attachment.pages = [cut.moved(offset) for offset in attachment.pages]
                parts[at] = (attachment, cut.text)
