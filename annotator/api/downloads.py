from collections.abc import Iterable

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from annotator.formats.sheets import Row, csv_file

_OFFICE = "application/vnd.openxmlformats-officedocument"
MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "zip": "application/zip",
}


def download(name: str, chunks: Iterable[bytes]) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        chunks,
        content_type=MEDIA_TYPES[name.rpartition(".")[2]],
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def csv_download(name: str, rows: Iterable[Row]) -> StreamingHttpResponse:
    return download(f"{name}.csv", csv_file(rows))
