"""How the share of sampled wins becomes a chance."""

from kabal.games.odds import Odds

ODDS = {"tripeaks": Odds(effort=8)}
