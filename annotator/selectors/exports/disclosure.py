"""What an export may show. All of the public's text, and all staff names, pass through here."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from analysis.frames.types import Request
from analysis.masking import masked
from annotator.models import Comment, Copy, Docket, Excerpt, Flag, Framing, User
from annotator.models.dockets import row_of
from annotator.models.trees import Merged
from annotator.selectors.blind import hidden_from
from annotator.selectors.coding import standing_labels
from annotator.selectors.concordance import concordance_of
from annotator.selectors.excerpts import Quote, quotes
from annotator.selectors.outline import codebook_of
from annotator.selectors.passages import IDS_PER_QUERY

T = TypeVar("T")

WITHHELD = "[withheld]"
# The end of a paragraph, too far from any digit to be inside an address or a phone number.
_BREAK = re.compile(r"\n\n(?<=\D{60}[.!?]\n\n)")
REMEMBERED_PARAGRAPHS, PARAGRAPH_CHARACTERS = 10_000, 3_000


class Disclosure:
    """Comments are named by their row numbers. With no `user`, it is for the command line."""

    def __init__(self, docket: Docket, user: User | None, internal: bool = False) -> None:
        self.docket, self.internal = docket, internal
        self._masked = lru_cache(REMEMBERED_PARAGRAPHS)(masked)
        # The command line is nobody, who owes no blind answer.
        self.viewer = user or User(pk=0)
        withdrawn = docket.comment_set.filter(status=Comment.Status.WITHDRAWN)
        self.withdrawn = set(map(row_of, withdrawn.values_list("pk", flat=True)))
        flags = docket.flags.filter(kind=Flag.Kind.PROTECTED)
        self.protected = set(map(row_of, flags.values_list("comment_id", flat=True)))
        self.barred = self.withdrawn if internal else self.withdrawn | self.protected

    @property
    def marking(self) -> str:
        return "INTERNAL" if self.internal else ""

    def inside(self, *values: T) -> tuple[T, ...]:
        """Notes, scores and the names of staff: nothing, unless the export is internal."""
        return values if self.internal else ()

    def text(self, text: str) -> str:
        if self.internal or not text:
            return text
        if "\n" not in text:
            return masked(text)
        # Masking is slow, and form letters repeat their paragraphs.
        return "\n\n".join(
            self._masked(part) if len(part) < PARAGRAPH_CHARACTERS else masked(part)
            for part in _BREAK.split(text)
        )

    def text_of(self, comment: int, text: str) -> str:
        """Anything that a comment says, or that names its sender."""
        if comment not in self.barred:
            return self.text(text)
        return WITHHELD if text and comment not in self.withdrawn else ""

    def quotes(self, excerpts: Sequence[Excerpt]) -> dict[int, Quote]:
        """By excerpt id, for those that can be quoted. Their text still has to be masked."""
        found = quotes(self.docket, list(filter(self.sees, excerpts)), self.barred)
        return {quote.excerpt.pk: quote for quote in found}

    def sees(self, excerpt: Excerpt) -> bool:
        return self.blind.isdisjoint(excerpt.wordings)

    @cached_property
    def blind(self) -> set[int]:
        """The labelled wordings that the viewer has yet to code blind."""
        codebook = codebook_of(self.docket)
        hidden = hidden_from(self.viewer, codebook)
        return {label.wording for label in standing_labels(codebook, hidden)}

    @cached_property
    def private(self) -> set[int]:
        """The wordings that no comment has, barred ones apart."""
        concordance = concordance_of(self.docket)
        sentences: NDArray[np.integer] = concordance.sentences
        if self.barred:
            places = np.flatnonzero(np.isin(concordance.comments, list(self.barred), kind="table"))
            wordings = np.searchsorted(np.cumsum(sentences), places, side="right")
            sentences = sentences - np.bincount(wordings, minlength=len(sentences))
        return set(np.flatnonzero(sentences == 0).tolist())

    def campaign_of(self, master: int | None) -> str:
        return self._campaigns.get(master, "")

    @cached_property
    def _campaigns(self) -> dict[int | None, str]:
        """By master. A name may quote the letter, so it needs a copy that is not barred."""
        copies = Copy.objects.filter(variant__docket=self.docket)
        senders = copies.values_list("pk", "variant__master__campaign").iterator()
        public = {campaign for pk, campaign in senders if row_of(pk) not in self.barred}
        return {
            master: self.text(name) if pk in public else f"{WITHHELD} {pk}"
            for pk, master, name in self.docket.campaigns.values_list("pk", "masters", "name")
            if master
        }

    def phrases(self, merged: Merged, phrases: Sequence[str]) -> str:
        """Words of a frame or request, less those that only a barred comment gave it."""
        if secret := self._private_phrases.intersection(map(str.casefold, phrases)):
            secret -= self._phrases_in(set(merged.wordings) - self.private)
        said = (WITHHELD if each.casefold() in secret else self.text(each) for each in phrases)
        return "; ".join(dict.fromkeys(said))

    @cached_property
    def _private_phrases(self) -> set[str]:
        return self._phrases_in(self.private)

    def _phrases_in(self, wordings: Iterable[int]) -> set[str]:
        ids, found = list(map(self.docket.id_of, wordings)), set()
        for at in range(0, len(ids), IDS_PER_QUERY):
            framings = Framing.objects.filter(pk__in=ids[at : at + IDS_PER_QUERY])
            for text, frames, requests in framings.values_list(
                "wording__text", "frames", "requests"
            ):
                for _, verb, *_, elements in frames:
                    found |= {verb, f"not {verb}"}
                    found |= {" ".join(text[start:end].split()) for _, start, end in elements}
                for request in (Request(*fields) for fields in requests):
                    found |= {request.speaker, request.addressee, request.action}
        return {phrase.casefold() for phrase in found if phrase}
