"""Databases as earlier versions made them."""

from contextlib import contextmanager

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool, create_engine


@contextmanager
def at_schema(address, revision):
    """Migrate an empty database this far. Yield a transaction, and the tables it has."""
    with create_engine(address, poolclass=NullPool).begin() as db:
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "kabal.server.store:migrations")
        command.upgrade(config, revision)
        schema = MetaData()
        schema.reflect(db)
        yield db, schema
