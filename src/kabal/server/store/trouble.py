"""Puts a database's failures in a player's words."""

from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.exc import TimeoutError as QueueTimeoutError

from kabal.engine.errors import N_, KabalError

_FULL = N_("The server’s disk is full, so nothing can be saved.")
_LOCKED = N_("The server’s database is locked or busy.")
_UNWRITABLE = N_("The server cannot write to its disk, which may be full.")
_DAMAGED = N_("The server’s database file is damaged, and must be restored from a backup.")
_UNREACHABLE = N_("The server cannot use its database just now.")

# The start of an SQLite error's name, or a PostgreSQL SQLSTATE.
_CAUSES = {
    "SQLITE_FULL": _FULL,
    "SQLITE_BUSY": _LOCKED,
    "SQLITE_LOCKED": _LOCKED,
    "SQLITE_IOERR": _UNWRITABLE,
    "SQLITE_READONLY": _UNWRITABLE,
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
    "53100": _FULL,
    "55P03": _LOCKED,
    "40P01": _LOCKED,
}


def trouble_of(error: SQLAlchemyError) -> KabalError:
    """Say why the database failed."""
    if isinstance(error, QueueTimeoutError):
        return KabalError(_LOCKED)
    cause = getattr(error, "orig", None)
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    known = (message for start, message in _CAUSES.items() if code.startswith(start))
    return KabalError(next(known, _UNREACHABLE))
