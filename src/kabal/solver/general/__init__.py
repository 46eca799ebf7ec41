"""The win finder for any game that `Rules` can describe. docs/win-finder.md has the method."""
