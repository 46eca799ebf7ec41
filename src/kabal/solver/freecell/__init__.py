"""A complete search for games with free cells and no unseen cards. See docs/freecell.md."""
