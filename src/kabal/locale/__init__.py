"""The languages, and their translations."""
