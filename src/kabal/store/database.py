"""Opens a database and brings its schema up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Engine, create_engine, event


def sqlite_url(data_dir: Path) -> URL:
    """Return the address of the database in a data folder, making the folder if need be."""
    data_dir.mkdir(parents=True, exist_ok=True)
    return URL.create("sqlite", database=str(data_dir / "kabal.sqlite3"))


def connect(url: URL | str) -> Engine:
    """Open the database and apply the migrations it lacks."""
    engine = create_engine(url)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _tune_sqlite)
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            # The driver starts no transaction for DDL, and half a migration would be fatal.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "kabal.store:migrations")
        command.upgrade(config, "head")
    return engine


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA foreign_keys = ON")
