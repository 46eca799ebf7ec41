"""Draws Kabal's deck. Run `python -m tools.deck` to rewrite the committed art."""
