"""Processes that do slow work where it holds no move up."""
