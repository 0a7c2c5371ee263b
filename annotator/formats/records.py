"""JSON and JSON Lines, plain or from the regulations.gov API, as flat records of text."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from annotator import limits
from annotator.errors import InputError
from annotator.formats.archives import gigabytes

Record = dict[str, str]

# With any comment lines above it, so that the error then names those.
OPENING = re.compile(r'((//|#|```).*\n)*\s*(\{\s*["}]|\[\s*([{\["\]]|(null|true|false|-?\d+)\s*,))')
_API_TYPES = {"comments": "Public Submission", "documents": "Other", "dockets": "Docket"}
_API_FIELDS = (
    *("docketId", "documentType", "title", "firstName", "lastName", "organization"),
    *("commentOnDocumentId", "postedDate", "receiveDate", "withdrawn", "govAgency"),
)


def read_records(path: Path, encoding: str) -> Iterator[tuple[int, Record | str]]:
    """Each record with its number, or in its place a line that is not JSON."""
    with path.open(encoding=encoding, errors="replace") as file:
        first = next((line for line in iter(lambda: file.readline(2**26), "") if line.strip()), "")
        one_a_line = bool(file.read(1000).strip()) and not isinstance(_parse(first), str)
        file.seek(0)
        if one_a_line:
            for number, line in enumerate(file, 1):
                if line.strip():
                    value = _parse(line)
                    records = [line] if isinstance(value, str) else _records(value, whole=False)
                    yield from ((number, record) for record in records)
            return
        if path.stat().st_size > limits.IN_MEMORY_BYTES:
            raise InputError(
                f"Save JSON of over {gigabytes(limits.IN_MEMORY_BYTES)} as JSON Lines."
            )
        value = _parse(file.read())
    if isinstance(value, str):
        raise InputError(f"The file is not valid JSON: {value}")
    yield from enumerate(_records(value, whole=True), 1)


def _parse(text: str) -> Any:
    """An object or a list; otherwise what is wrong, as a string."""
    try:
        value = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        return str(error)
    return value if isinstance(value, dict | list) else "It holds no records."


def _records(value: Any, whole: bool) -> Iterator[Record | str]:
    if isinstance(value, list):
        for item in value:
            yield from _records(item, whole=False) if isinstance(item, dict) else [_text(item)]
    elif _is_resource(value):
        yield _api_record(value, [])
    elif _is_resource(value.get("data")):
        yield _api_record(value["data"], _objects(value.get("included")))
    elif whole and "id" not in value and (lists := [v for v in value.values() if _objects(v)]):
        # A wrapper, such as {"comments": [...], "count": 2}.
        yield from _records(max(lists, key=len), whole=False)
    else:
        nested = (v for v in value.values() if isinstance(v, dict))
        fields = {name: item for inner in nested for name, item in inner.items()} | value
        yield {_text(k): _text(v) for k, v in fields.items() if not isinstance(v, dict)}


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _is_resource(value: Any) -> bool:
    return isinstance(value, dict) and "id" in value and isinstance(value.get("attributes"), dict)


def _api_record(resource: dict[str, Any], included: list[dict[str, Any]]) -> Record:
    attributes, public_id = resource["attributes"], _text(resource["id"])
    kind = _text(resource.get("type"))
    record = {"id": public_id} | {name: _text(attributes.get(name)) for name in _API_FIELDS}
    record["text"] = _text(attributes.get("comment"))
    record["documentType"] = record["documentType"] or _API_TYPES.get(kind, "")
    # A list's entries do not name their docket, but their ids start with it.
    own = public_id if kind == "dockets" else public_id.rpartition("-")[0]
    record["docketId"] = record["docketId"] or own
    holders = [attributes, *(item["attributes"] for item in included if _is_resource(item))]
    files = (file for holder in holders for file in _objects(holder.get("fileFormats")))
    record["attachmentFiles"] = ",".join(_text(file.get("fileUrl")) for file in files)
    # A reply fetched without its attachments, or with restricted ones, still lists them.
    listed = resource
    for name in ("relationships", "attachments", "data"):
        listed = listed.get(name, {}) if isinstance(listed, dict) else {}
    record["attachmentCount"] = str(len(_objects(listed)))
    return record


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(_text(item) for item in value if not isinstance(item, list))
    text = "" if value is None else str(value)
    # JSON can spell a NUL, and half of a surrogate pair.
    return text.replace("\0", "").encode(errors="replace").decode()
