"""The win finder's way with Forty Thieves, whose moves free a card each. See docs/win-finder.md."""
