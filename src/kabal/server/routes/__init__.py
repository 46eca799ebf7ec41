"""The addresses, each a thin call into the application."""
