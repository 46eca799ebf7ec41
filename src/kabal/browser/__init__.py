"""The second host: Kabal on the player's own device, and the building of what it needs."""
