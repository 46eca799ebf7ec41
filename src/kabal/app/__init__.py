"""What a player can do with their stored games. Knows nothing of HTTP."""
