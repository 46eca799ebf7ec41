"""Games that are put straight into a player's past."""

import time

from kabal.app.records import new_record
from kabal.engine.deals import Deal
from kabal.games import rules_for


def past_game(deal, days_ago=0, *, won=False, peeked=False, **fields):
    """Make the record of a game with one move. A number is a deal of Klondike."""
    when = time.time() - 86_400 * days_ago
    deal = Deal.numbered(rules_for("klondike"), deal) if isinstance(deal, int) else deal
    record = new_record(deal, when)._replace(steps="draw", cursor=1, revision=1)
    if won:
        record = record._replace(won_at=when, won_ms=90_000, won_moves=120, won_points=600)
    if peeked:
        record = record._replace(peeked_at=when - 1)
    return record._replace(**fields)
