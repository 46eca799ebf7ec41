"""Measures Kabal against its speed targets. See docs/benchmarks.md."""
