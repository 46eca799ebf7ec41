"""The complete solver for one-deck Klondike. docs/solver.md argues each pruning rule."""
