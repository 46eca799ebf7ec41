"""The rules of every game: cards, deals, positions and moves. No I/O, standard library only."""
