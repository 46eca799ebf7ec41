"""Lets `python -m kabal` do what `kabal` does."""

from kabal.cli import main

if __name__ == "__main__":
    main()
