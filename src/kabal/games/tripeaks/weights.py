"""How the share of sampled wins becomes a chance."""

from kabal.games.odds import Odds

ODDS = {"tripeaks": Odds(shift=0.14, slope=1.05, unseen=0.21, effort=8)}
