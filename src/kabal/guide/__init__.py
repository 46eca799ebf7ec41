"""The illustrated rules: words, positions and the moves to try. Knows nothing of drawing."""
