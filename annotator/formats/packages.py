"""The record package: a zip whose manifest has the SHA-256 hash of every other file in it."""

import hashlib
import json
import lzma
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from annotator.errors import InputError

MANIFEST = "manifest.json"
MANIFEST_BYTES = 2**20
# RuntimeError is an encrypted file, or an unknown compression.
_DAMAGE = (BadZipFile, EOFError, RuntimeError, zlib.error, lzma.LZMAError)


class Verdict(NamedTuple):
    manifest_hash: str
    files: int
    # Such as "changed: ledger.csv".
    faults: list[str]


def write_package(
    file: IO[bytes], parts: Iterable[tuple[str, Iterable[bytes]]], about: Mapping[str, object]
) -> str:
    """Returns the manifest's own hash."""
    hashes = {}
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as package:
        for name, chunks in parts:
            digest = hashlib.sha256()
            with package.open(name, "w", force_zip64=True) as member:
                for chunk in chunks:
                    digest.update(chunk)
                    member.write(chunk)
            hashes[name] = digest.hexdigest()
        manifest = json.dumps({**about, "sha256": hashes}, indent=2).encode()
        package.writestr(MANIFEST, manifest)
    return hashlib.sha256(manifest).hexdigest()


def verify_package(path: Path) -> Verdict:
    try:
        with ZipFile(path) as package:
            with package.open(MANIFEST) as file:
                manifest = file.read(MANIFEST_BYTES)
            listed = dict(json.loads(manifest)["sha256"])
            members = [member for member in package.infolist() if not member.is_dir()]
            held = Counter(member.filename for member in members)
            changed = {
                member.filename
                for member in members
                if member.filename in listed and _hash(package, member) != listed[member.filename]
            }
    except (*_DAMAGE, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path.name} is not a zip with a readable {MANIFEST}.") from error
    # Counted, since a zip can hold two files of one name.
    expected = Counter([*listed, MANIFEST])
    found = {"changed": changed, "missing": expected - held, "added": held - expected}
    faults = [f"{fault}: {name}" for fault, names in found.items() for name in sorted(names)]
    return Verdict(hashlib.sha256(manifest).hexdigest(), len(listed), faults)


def _hash(package: ZipFile, member: ZipInfo) -> str:
    digest = hashlib.sha256()
    try:
        with package.open(member) as file:
            while chunk := file.read(2**20):
                digest.update(chunk)
    except _DAMAGE:
        return ""
    return digest.hexdigest()
