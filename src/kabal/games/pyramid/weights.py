"""How the share of sampled wins becomes a chance."""

from kabal.games.odds import Odds

ODDS = {"pyramid": Odds(shift=0.78, slope=1.31, unseen=-1.62, effort=8)}
