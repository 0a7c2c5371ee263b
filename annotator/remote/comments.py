"""A docket's new and modified comments, from the API into the spool."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from annotator.errors import InputError
from annotator.remote.api import Api, Listed
from annotator.remote.spool import Spool
from annotator.remote.web import PassingError, RemoteError

# A change can reach the API's lists after a later one has.
LOOK_BACK = timedelta(hours=1)
FAILURES_IN_A_ROW = 10


@dataclass
class TopUp:
    api: Api
    spool: Spool
    on_comment: Callable[[], object]
    problems: list[str] = field(default_factory=list)
    _failures_in_a_row: int = 0

    def run(self, docket_id: str) -> None:
        for document in {found.id: found for found in self.api.documents(docket_id)}.values():
            try:
                self._fetch_comments_on(document)
            except RemoteError as error:
                self._note_failure(document, error)

    def _fetch_comments_on(self, document: Listed) -> None:
        key = f"comments on {document.id}"
        reached = self.spool.date_of(key)
        newest, failed = reached, set()
        for comment in self.api.comments(document, reached - LOOK_BACK if reached else None):
            newest = comment.modified
            if comment not in failed and self.spool.date_of(comment.id) != comment.modified:
                try:
                    self._fetch(comment)
                except RemoteError as error:
                    failed.add(comment)
                    self._note_failure(comment, error)
        # After any failure the mark stays, so that the next run lists the same stretch again.
        if newest and not failed:
            self.spool.note_date(key, newest)

    def _fetch(self, comment: Listed) -> None:
        path = self.spool.path(f"{comment.id}.json")
        self.spool.write(path, [self.api.comment(comment.id)])
        self.spool.note_date(comment.id, comment.modified)
        self._failures_in_a_row = 0
        self.on_comment()

    def _note_failure(self, record: Listed, error: RemoteError) -> None:
        self.problems.append(f"{ascii(record.id)[1:-1]}: {error}")
        self._failures_in_a_row += isinstance(error, PassingError)
        if self._failures_in_a_row == FAILURES_IN_A_ROW:
            raise InputError(f"The API keeps failing. {error} Try again later.") from error
