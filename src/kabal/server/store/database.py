"""Opens a database and brings its schema up to date."""

import logging
import sqlite3
import threading
import time
from functools import partial
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DatabaseError

logger = logging.getLogger(__name__)

# Short enough that the page hears "locked" before it gives a request up.
PATIENCE_SECONDS = 3
_OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
_DAMAGE_CODES = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_SILENCE_MS = 10_000
_MIGRATION_LOCK = int.from_bytes(b"kabal")


def sqlite_url(data_dir: Path) -> URL:
    """Return the address of the database in a data folder, making the folder if need be."""
    data_dir.mkdir(parents=True, exist_ok=True)
    return URL.create("sqlite", database=str(data_dir / "kabal.sqlite3"))


def connect(address: URL | str) -> Engine:
    """Open the database and apply the migrations it lacks. Servers may do so at the same time."""
    engine = open_engine(make_url(address))
    if damage := find_damage(engine):
        engine.dispose()
        raise ValueError(
            f"{engine.url.database} is damaged ({damage}). Restore a backup as docs/hosting.md "
            "says, or move the file and any -wal and -shm beside it away to start afresh."
        )
    with engine.connect() as connection:
        try:
            _upgrade(connection)
        finally:
            # Its settings are for migrating only.
            connection.invalidate()
    return engine


def find_damage(engine: Engine) -> str | None:
    """Read the whole of an SQLite file, and name its first fault. PostgreSQL guards its own."""
    if engine.dialect.name != "sqlite":
        return None
    try:
        with engine.connect() as connection:
            # Look at the file, and not at the pages that this connection remembers.
            connection.exec_driver_sql("PRAGMA shrink_memory")
            verdict: str = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    except DatabaseError as error:
        if not getattr(error.orig, "sqlite_errorname", "").startswith(_DAMAGE_CODES):
            raise
        return str(error.orig)
    return None if verdict == "ok" else verdict.splitlines()[-1]


class StandingConnections:
    """A connection for each thread, kept open, on which every statement commits by itself."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._by_thread: dict[int, Connection] = {}

    def mine(self) -> Connection:
        """Return this thread's connection."""
        if (thread := threading.get_ident()) not in self._by_thread:
            connection = self._engine.connect()
            self._by_thread[thread] = connection.execution_options(isolation_level="AUTOCOMMIT")
        return self._by_thread[thread]

    def drop_mine(self) -> None:
        """Give up this thread's connection, after it has failed."""
        if connection := self._by_thread.pop(threading.get_ident(), None):
            _discard(connection)

    def close(self) -> None:
        """Close them all, once their threads have ended."""
        while self._by_thread:
            _discard(self._by_thread.popitem()[1])


def _discard(connection: Connection) -> None:
    connection.invalidate()
    connection.close()


def open_engine(url: URL, *, waits: bool = True) -> Engine:
    """Open a database that `connect` has made ready. `waits` is for SQLite's lock and pool."""
    # Parameters are players' data, and must stay out of the log.
    create = partial(create_engine, hide_parameters=True, pool_timeout=PATIENCE_SECONDS)
    if url.get_backend_name() in {"postgresql", "postgres"}:
        engine = create(
            url.set(drivername="postgresql+psycopg"),
            pool_pre_ping=True,
            connect_args={
                "connect_timeout": PATIENCE_SECONDS,
                "tcp_user_timeout": _SILENCE_MS,
                # Else an SQL_ASCII database answers in bytes.
                "client_encoding": "utf8",
            },
        )
        event.listen(engine, "connect", _tune_postgresql)
    elif url.get_backend_name() == "sqlite" and url.database not in {None, "", ":memory:"}:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise ValueError(
                f"Kabal needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
                "Use a newer Python, or PostgreSQL."
            )
        if not waits:
            create = partial(create, max_overflow=-1)
        engine = create(url, connect_args={"timeout": PATIENCE_SECONDS if waits else 0})
        event.listen(engine, "connect", _tune_sqlite)
    else:
        raise ValueError("its address must be sqlite:///FILE or postgresql://…")
    return engine


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "kabal.server.store:migrations")
    _lock_schema(connection)
    before = MigrationContext.configure(connection).get_current_revision()
    head = ScriptDirectory.from_config(config).get_current_head()
    if before == head:
        return
    orphans = _count_orphans(connection)
    command.upgrade(config, "head")
    if _count_orphans(connection) > orphans:
        raise ValueError("upgrading would leave rows without their owner, so nothing was changed")
    connection.commit()
    if before:
        logger.info("Upgraded the database from %s to %s", before, head)


def _count_orphans(connection: Connection) -> int:
    if connection.dialect.name != "sqlite":
        return 0
    return len(connection.exec_driver_sql("PRAGMA foreign_key_check").all())


def _lock_schema(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # SQLite alters a table by copying and dropping it, and the drop would cascade.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        # The driver starts no transaction for DDL, and half a migration would be fatal.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def _tune_postgresql(connection: DBAPIConnection, _record: object) -> None:
    connection.cursor().execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
    connection.commit()


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # One row of broken text must not fail a query over many.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    _switch_to_wal(connection)
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for its lock here, so two servers on a new file must take turns."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return
