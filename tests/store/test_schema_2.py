"""Games stored under schema 1 are given their variant's key, and the moment they were left."""

import pytest
from sqlalchemy import select

from kabal.games import variant
from kabal.server.store.database import connect
from kabal.server.store.tables import games
from tests.support.schemas import at_schema

GAME = {"game": "klondike", "draw": 1, "suits": 4, "steps": "draw", "cursor": 1, "revision": 1}
GAME |= {"player_id": "p", "last_batch": "", "elapsed_ms": 0, "plan": ""}
GAME |= {"cards": "", "created_at": 1, "played_at": 1}
KEYS = {
    "klondike/draw1": ("klondike", 1, 4),
    "klondike/draw3": ("klondike", 3, 4),
    "double-klondike/draw1": ("double-klondike", 1, 4),
    "double-klondike/draw3": ("double-klondike", 3, 4),
    "spider/suits1": ("spider", 0, 1),
    "spider/suits2": ("spider", 0, 2),
    "spider/suits4": ("spider", 0, 4),
    "forty-thieves": ("forty-thieves", 1, 4),
}


@pytest.fixture
def upgraded(empty_database):
    """Stores games under schema 1, the last on the table, and gives one column after, by id."""

    def upgraded(rows, column):
        with at_schema(empty_database, "0001") as (db, old):
            player = {"id": "p", "options": "{}", "created_at": 1}
            db.execute(old.tables["players"].insert(), player)
            db.execute(old.tables["games"].insert(), [GAME | row for row in rows])
            seat = {"player_id": "p", "game": "klondike", "game_id": rows[-1]["id"]}
            db.execute(old.tables["seats"].insert(), seat)
        engine = connect(empty_database)
        with engine.connect() as db:
            found = dict(db.execute(select(games.c.id, column)).all())
        engine.dispose()
        return found

    return upgraded


def test_only_a_game_that_had_left_the_table_unfinished_is_marked(upgraded):
    rows = [
        {"id": name, "cards": name, "created_at": begun, "played_at": begun + 5, "won_at": won}
        for name, begun, won in (("left", 10, None), ("won", 20, 25), ("in play", 30, None))
    ]
    assert upgraded(rows, games.c.left_at) == {"left": 15, "won": None, "in play": None}


def test_each_variant_gets_its_key_and_a_damaged_row_tells_what_it_held(upgraded):
    keys = KEYS | {"spider/draw7/suits2": ("spider", 7, 2)}
    rows = [
        {"id": key, "game": game, "draw": draw, "suits": suits}
        for key, (game, draw, suits) in keys.items()
    ]
    assert upgraded(rows, games.c.variant) == {key: key for key in keys}
    assert [variant(key).key for key in KEYS] == list(KEYS)
