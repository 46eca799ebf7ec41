"""Modules that take the place of others in the archive that a device is sent."""
