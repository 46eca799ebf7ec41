"""One game in progress, and what its player may see. No I/O, standard library only."""
