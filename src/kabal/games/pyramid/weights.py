"""How the share of sampled wins becomes a chance."""

from kabal.games.odds import Odds

ODDS = {"pyramid": Odds(effort=8)}
