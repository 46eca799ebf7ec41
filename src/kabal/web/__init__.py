"""Routes, templates, translations and the page."""
