"""Games stored under schema 1 are given the moment at which they were left."""

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from kabal.server.store.database import connect
from kabal.server.store.tables import games

GAME = {"game": "klondike", "draw": 1, "suits": 4, "steps": "draw", "cursor": 1, "revision": 1}
GAME |= {"player_id": "p", "last_batch": "", "elapsed_ms": 0, "plan": ""}


def test_only_a_game_that_had_left_the_table_unfinished_is_marked(empty_database):
    engine = sa.create_engine(empty_database, poolclass=sa.NullPool)
    with engine.begin() as db:
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "kabal.server.store:migrations")
        command.upgrade(config, "0001")
        old = sa.MetaData()
        old.reflect(db)
        db.execute(old.tables["players"].insert(), {"id": "p", "options": "{}", "created_at": 1})
        for name, begun, won in (("left", 10, None), ("won", 20, 25), ("seated", 30, None)):
            moments = {"created_at": begun, "played_at": begun + 5, "won_at": won}
            db.execute(old.tables["games"].insert(), GAME | moments | {"id": name, "cards": name})
        seat = {"player_id": "p", "game": "klondike", "game_id": "seated"}
        db.execute(old.tables["seats"].insert(), seat)
    upgraded = connect(empty_database)
    with upgraded.connect() as db:
        left_at = dict(db.execute(sa.select(games.c.id, games.c.left_at)).all())
    upgraded.dispose()
    assert left_at == {"left": 15, "won": None, "seated": None}
