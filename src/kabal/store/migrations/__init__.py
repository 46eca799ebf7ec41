"""Alembic's scripts, applied by `kabal.store.database.connect`."""
