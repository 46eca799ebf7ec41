"""All that a player can do, with the standard library alone. Start at `player.Player`."""
