"""Starts Kabal and Chromium, and plays in the page."""
