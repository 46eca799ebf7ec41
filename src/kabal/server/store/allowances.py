"""Counts what has been spent in an hour, in one place for all servers."""

from typing import NamedTuple

from sqlalchemy import Connection, case, select

from kabal.server.store.tables import allowances, upsert

PERIOD_SECONDS = 3600


class Spending(NamedTuple):
    """The sum so far, and when the count starts again."""

    spent: float
    ends_at: float


def spending(db: Connection, name: str, now: float) -> Spending:
    """Return the running count."""
    running = allowances.c.name == name, allowances.c.ends_at > now
    row = db.execute(select(allowances.c.spent, allowances.c.ends_at).where(*running)).first()
    return Spending(*row) if row else Spending(0, now + PERIOD_SECONDS)


def spend(db: Connection, name: str, amount: float, now: float) -> Spending:
    """Add to a count, whose hour starts with its first entry."""
    is_running, ends_at = allowances.c.ends_at > now, now + PERIOD_SECONDS
    adding = (
        upsert(db, allowances)
        .values(name=name, spent=amount, ends_at=ends_at)
        .on_conflict_do_update(
            index_elements=["name"],
            set_={
                "spent": case((is_running, allowances.c.spent + amount), else_=amount),
                "ends_at": case((is_running, allowances.c.ends_at), else_=ends_at),
            },
        )
        .returning(allowances.c.spent, allowances.c.ends_at)
    )
    return Spending(*db.execute(adding).one())
