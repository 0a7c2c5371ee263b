"""An .eml file to its sender, text and attachments."""

import datetime
import email
import email.policy
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import EmailMessage
from pathlib import Path
from typing import cast

from annotator import limits
from annotator.errors import InputError
from annotator.formats.documents.document import clean, join_paragraphs
from annotator.formats.documents.kinds import kind_of
from annotator.formats.documents.markup import html_text

_SIGNATURES = {"pkcs7-signature", "x-pkcs7-signature", "pgp-signature"}


@dataclass(frozen=True)
class Mail:
    sender: str
    subject: str
    date: datetime.date | None
    text: str
    attachments: list[tuple[str, bytes]]


def read_mail(path: Path) -> Mail:
    if path.stat().st_size > limits.DOCUMENT_BYTES:
        raise InputError(f"The message has more than {limits.DOCUMENT_BYTES:,} bytes.")
    if kind_of(path) != "email":
        raise InputError("The file is not an e-mail message.")
    try:
        content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        return _mail(email.message_from_bytes(content, policy=email.policy.default))
    except Exception as error:  # The parser has no one exception for a malformed message.
        raise InputError("The e-mail message is damaged.") from error


def _mail(message: EmailMessage) -> Mail:
    texts: list[str] = []
    attachments: list[tuple[str, bytes]] = []
    for part in _parts(message):
        name = clean(part.get_filename() or "")
        is_text = part.get_content_type() in ("text/plain", "text/html")
        if is_text and not name and not part.is_attachment():
            texts.append(_text(part))
        elif part.get_content_subtype() not in _SIGNATURES:
            attachments.append((name or f"attachment {len(attachments) + 1}", _content(part)))
    addresses = getattr(_header(message, "from"), "addresses", ())
    sender = clean(addresses[0].display_name) if addresses else ""
    sent = getattr(_header(message, "date"), "datetime", None)
    return Mail(
        sender="" if "@" in sender else sender,
        subject=clean(str(_header(message, "subject") or "")),
        date=sent.date() if sent else None,
        text=join_paragraphs(texts),
        attachments=attachments,
    )


def _header(message: EmailMessage, name: str) -> object:
    try:
        return message[name]
    except Exception:  # A malformed header must not cost the letter.
        return None


def _parts(part: EmailMessage) -> Iterator[EmailMessage]:
    """The leaves, with the body in one form only. A forwarded message is a leaf."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    children = cast(list[EmailMessage], part.get_payload())
    leaves = [leaf for child in children for leaf in _parts(child)]
    if part.get_content_subtype() == "alternative":
        has_plain = any(p.get_content_type() == "text/plain" and _text(p) for p in leaves)
        spare = "text/html" if has_plain else "text/plain"
        leaves = [p for p in leaves if p.get_content_type() != spare or p.get_filename()]
    yield from leaves


def _content(part: EmailMessage) -> bytes:
    if part.is_multipart():
        return b"".join(inner.as_bytes() for inner in cast(list[EmailMessage], part.get_payload()))
    return cast(bytes, part.get_payload(decode=True) or b"")


def _text(part: EmailMessage) -> str:
    charset = part.get_content_charset("us-ascii")
    try:
        text = _content(part).decode("utf-8" if charset == "us-ascii" else charset, "replace")
    except LookupError:
        text = _content(part).decode("utf-8", "replace")
    return html_text(text) if part.get_content_subtype() == "html" else clean(text)
