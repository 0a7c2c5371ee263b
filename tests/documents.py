"""Builders of small PDF, DOCX and scanned files."""

import hashlib
import io
import textwrap
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pypdfium2

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def line(text: str, y: float, x: float = 72, size: float = 11, marker: str = "") -> str:
    """PDF operators for one line of Courier, with an optional raised footnote marker after it."""
    raised = f"/F {size * 0.6} Tf {size * 0.4} Ts ({marker}) Tj 0 Ts" if marker else ""
    return f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj {raised} ET\n"


def drawn_pdf(path: Path, pages: list[str], trailer: str = "") -> Path:
    """Each page is given as PDF operators."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    table += f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\n"
    path.write_bytes(f"{body}{table}startxref\n{len(body)}\n%%EOF\n".encode("latin-1"))
    return path


def pdf(path: Path, pages: list[str]) -> Path:
    """Each page's text is wrapped at 70 characters; a blank line parts its paragraphs."""
    drawn = []
    for page in pages:
        rows = [row for text in page.split("\n") for row in textwrap.wrap(text, 70) or [""]]
        drawn.append("".join(line(row, 700 - 14 * n) for n, row in enumerate(rows) if row))
    return drawn_pdf(path, drawn)


def locked_pdf(path: Path, text: str, password: bytes) -> Path:
    """With 40-bit RC4. An empty password leaves only the owner's."""
    padding = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
    owner, file_id = bytes(32), bytes(16)
    key = hashlib.md5((password + padding)[:32] + owner + b"\xc0\xff\xff\xff" + file_id).digest()
    # The first page's content is object 5.
    content_key = hashlib.md5(key[:5] + b"\5\0\0\0\0").digest()[:10]
    trailer = (
        f"/ID[<{file_id.hex()}><{file_id.hex()}>]/Encrypt<</Filter/Standard/V 1/R 2/P -64"
        f"/O<{owner.hex()}>/U<{_rc4(key[:5], padding).hex()}>>>"
    )
    return drawn_pdf(path, [_rc4(content_key, line(text, 500).encode()).decode("latin-1")], trailer)


def _rc4(key: bytes, data: bytes) -> bytes:
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    output, j = bytearray(), 0
    for count, byte in enumerate(data, start=1):
        i = count % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        output.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(output)


def scan(path: Path, pages: list[str], file_format: str = "PDF") -> Path:
    """Pictures of the pages, with no text layer, in any format that Pillow writes."""
    with pypdfium2.PdfDocument(pdf(path, pages).read_bytes()) as source:
        first, *rest = [page.render(scale=2).to_pil().convert("L") for page in source]
    first.save(path, file_format, save_all=bool(rest), append_images=rest, dpi=(144, 144))
    return path


def joined_pdf(path: Path, parts: list[Path]) -> Path:
    output = io.BytesIO()
    with pypdfium2.PdfDocument.new() as whole:
        for part in parts:
            whole.import_pages(pypdfium2.PdfDocument(part.read_bytes()))
        whole.save(output)
    path.write_bytes(output.getvalue())
    return path


def paragraph(text: str) -> str:
    return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def docx_from_xml(path: Path, body: str, **notes: str) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        for name, xml in {"document": f"<w:body>{body}</w:body>", **notes}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {WORD}>{xml}</w:{name}>")
    return path


def docx(path: Path, paragraphs: list[str]) -> Path:
    return docx_from_xml(path, "".join(map(paragraph, paragraphs)))
