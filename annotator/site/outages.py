"""Telling an outage, which passes, from a fault in the work, which does not."""

import errno
import shutil
import sqlite3
from enum import Enum

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError

# With less than this free, a write that fails for any reason is put down to the disk.
FULL_BYTES = 2**20
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SQLITE_AWAY = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_PROTOCOL")
_POSTGRES_DISK_FULL = "53100"
# The classes for a lost connection, a shutdown or start, and too many connections.
_POSTGRES_AWAY = ("08", "57P", "53300")


class Outage(Enum):
    DATABASE = "The database is out of reach."
    DISK = "The server’s disk is full."


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def outage_of(error: BaseException | None) -> Outage | None:
    """The outage behind this error, or behind one that led to it."""
    while error:
        if outage := _outage(error):
            return outage
        error = error.__cause__ or error.__context__
    return None


def _outage(error: BaseException) -> Outage | None:
    if isinstance(error, OSError):
        # NumPy reports a short write without its number.
        full = error.errno in _NO_ROOM or (error.errno is None and free_bytes() < FULL_BYTES)
        return Outage.DISK if full else None
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        name = getattr(cause, "sqlite_errorname", "")
        if name in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
            return Outage.DISK
        if name.startswith(_SQLITE_AWAY):
            return Outage.DISK if free_bytes() < FULL_BYTES else Outage.DATABASE
    elif code := getattr(cause, "pgcode", None):
        if code == _POSTGRES_DISK_FULL:
            return Outage.DISK
        if code.startswith(_POSTGRES_AWAY):
            return Outage.DATABASE
    # A server that has gone sends no code.
    elif cause and type(error) in (DatabaseError, InterfaceError, OperationalError):
        return Outage.DATABASE
    return None
