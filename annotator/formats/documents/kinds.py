"""A file's type, judged by its content."""

import codecs
import re
import zipfile
from pathlib import Path

_HEAD_BYTES = 32_768
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_SIGNATURES = {
    "pdf": rb"%PDF-",
    "zip": rb"PK(?:\x03\x04|\x05\x06)",
    "gzip": rb"\x1f\x8b",
    "office": re.escape(_OFFICE_CONTAINER),
    "rtf": rb"\{\\rtf",
    "image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0",
    "unknown": rb"%!PS",
}
_PARTS = {r"word/document\d*\.xml": "docx", r"xl/workbook\.xml": "xlsx", r"ppt/.*\.xml": "pptx"}
_HTML = re.compile(
    r"(?:\s|<\?xml[^>]*>|<!--.*?-->)*+"
    r"<(?:!doctype\s+html|html|head|body|meta|title|style|script|div|p|h[1-6]|table|pre)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_HEADERS = re.compile(r"(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)++")
_TRANSPORT_HEADERS = {"message-id", "mime-version", "received", "return-path", "content-type"}
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def kind_of(path: Path) -> str:
    """Microsoft's older container is "office": .doc, .xls, .msg, or any file with a password."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return _kind_of_zip(path) if kind == "zip" else kind
    text = _skeleton(head)
    if _is_mail(text):
        return "email"
    # Readers accept a PDF with something in front of its header.
    if re.search(rb"%PDF-\d\.\d\s", head[:1024]) and b" obj" in head:
        return "pdf"
    if _HTML.match(text):
        return "html"
    return "unknown" if len(_CONTROLS.findall(text)) > 2 + len(text) // 50 else "text"


def _skeleton(head: bytes) -> str:
    """Enough to see markup and headers; the text itself is decoded elsewhere."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return head.decode("utf-16", "replace")
    if max(head[::2].count(0), head[1::2].count(0)) > 0.4 * len(head) > 0.7 * head.count(0):
        head = head.replace(b"\0", b"")
    return head.removeprefix(codecs.BOM_UTF8).decode("latin-1")


def _is_mail(text: str) -> bool:
    """A typed memo also opens with From and Subject, but has no address or transport header."""
    block = _HEADERS.match(text)
    if not block:
        return False
    headers = dict(re.findall(r"^([!-9;-~]+):(.*)", block[0].lower(), re.MULTILINE))
    if _TRANSPORT_HEADERS & headers.keys():
        return bool({"from", "subject", "received"} & headers.keys())
    return "@" in headers.get("from", "") and bool({"subject", "date", "to"} & headers.keys())


def _kind_of_zip(path: Path) -> str:
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            if "[Content_Types].xml" in names:
                for part, kind in _PARTS.items():
                    if any(re.fullmatch(part, name) for name in names):
                        return kind
            if "mimetype" in names:
                with archive.open("mimetype") as file:
                    if file.read(100).startswith(b"application/vnd.oasis.opendocument.text"):
                        return "odt"
    except Exception:  # A damaged zip fails in many ways; whoever opens it reports that.
        return "zip"
    return "zip"
