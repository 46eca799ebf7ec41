"""Write the deck and the favicon into the package's static files."""

from .sprite import ART, files

for name, text in files().items():
    (ART / name).write_text(text, encoding="utf-8", newline="\n")
