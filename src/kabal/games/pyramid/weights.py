"""How the share of sampled wins becomes a chance."""

from kabal.games.odds import Odds

ODDS = {"pyramid": Odds(shift=0.25, slope=1.65, unseen=-0.42, effort=8)}
