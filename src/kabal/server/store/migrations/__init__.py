"""Alembic's scripts, applied by `kabal.server.store.database.connect`."""
