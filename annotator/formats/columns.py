"""Which column of a table of comments holds what."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from annotator.errors import InputError
from annotator.formats.tables import column_key


class Field(NamedTuple):
    label: str
    # Column names that mean it, likeliest first.
    names: str


FIELDS = {
    "text": Field(
        "Comment text",
        "comment, comment text, text, comments, comment body, body, public comment, full text, "
        "content, message, submission text, response, letter",
    ),
    "id": Field(
        "Comment ID",
        "document id, comment id, id, submission id, comment number, letter id, tracking number",
    ),
    "docket": Field("Docket ID", "docket id, docket, docket number"),
    "type": Field("Document type", "document type"),
    "title": Field("Title", "title, document title"),
    "submitter": Field(
        "Submitter", "submitter, submitter name, commenter, name, full name, author"
    ),
    "first_name": Field("First name", "first name, submitter first name"),
    "last_name": Field("Last name", "last name, submitter last name"),
    "organization": Field("Organization", "organization name, organization, organisation, org"),
    "agency": Field("Government agency", "government agency, gov agency"),
    "comment_on": Field("Document commented on", "comment on document id, comment on"),
    "posted": Field("Date posted", "posted date, posted, date posted"),
    "received": Field(
        "Date received",
        "received date, receive date, received, date received, date submitted, submitted, date",
    ),
    "withdrawn": Field("Withdrawn", "is withdrawn, withdrawn, status"),
    "attachments": Field(
        "Attachment files", "attachment files, attachments, attachment, attachment urls"
    ),
    "content": Field("Content files", "content files"),
    "attachment_count": Field("Number of attachments", "attachment count"),
}
_KEYS = {field: [column_key(n) for n in spec.names.split(",")] for field, spec in FIELDS.items()}
KNOWN = frozenset(key for keys in _KEYS.values() for key in keys)
# Failing a known name, one such as "Your comments on the rule".
_TEXT_HINT = re.compile(r"\b(comments?|text|remarks?|feedback|statement|testimony)\b")
_NOT_TEXT = re.compile(
    r"\b(id|no|number|date|count|on|type|status|url|link|allow|duplicate|period)\b"
)


def match_columns(header: list[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """Each field's column: the one `chosen` by name (empty for none), or else the likeliest."""
    keys = [column_key(name) for name in header]
    columns = {}
    for field, name in chosen.items():
        if name and column_key(name) not in keys:
            raise InputError(f"There is no column “{name}”. {describe(header)}")
        if name:
            columns[field] = keys.index(column_key(name))
    for field in (field for field in FIELDS if field not in chosen):
        free = (k for k in _KEYS[field] if k in keys and keys.index(k) not in columns.values())
        if key := next(free, None):
            columns[field] = keys.index(key)
    if "text" not in columns and "text" not in chosen:
        names = (name.casefold().replace("_", " ").replace(" on the ", " ") for name in header)
        hinted = [
            at
            for at, name in enumerate(names)
            if _TEXT_HINT.search(name) and not _NOT_TEXT.search(name)
        ]
        if len(hinted) == 1 and len(header) > 1 and hinted[0] not in columns.values():
            columns["text"] = hinted[0]
    if "text" in columns and keys.count(keys[columns["text"]]) > 1:
        raise InputError(f"Two columns are named “{header[columns['text']]}”. Rename one of them.")
    return columns


def describe(header: list[str]) -> str:
    names = [name[:40] for name in header if name]
    return f"The columns are: {', '.join(names[:15])}{', …' if len(names) > 15 else '.'}"
