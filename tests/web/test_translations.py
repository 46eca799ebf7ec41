"""Every message has its bokmål, and every bokmål entry is used."""

from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

import kabal
from kabal.page.scripts import script_messages

PACKAGE = Path(kabal.__file__).parent
EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract", ".js": "javascript"}


def marked(*suffixes):
    options = {"silent": "false", "template_string": True, "parse_template_string": True}
    return {
        message
        for suffix in suffixes
        for path in PACKAGE.rglob(f"*{suffix}")
        for _, message, _, _ in extract_from_file(
            EXTRACTORS[suffix], path, keywords={"_": None, "N_": None}, options=options
        )
    }


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def entries():
    found = []
    for path in (PACKAGE / "locale" / "nb").glob("*.po"):
        with path.open("rb") as file:
            found += [entry for entry in read_po(file, abort_invalid=True) if entry.id]
    assert found
    return found


def test_every_message_is_translated(entries):
    translated = {entry.id for entry in entries if entry.string and not entry.fuzzy}
    assert marked(*EXTRACTORS) - translated == set()


def test_no_entry_is_unused(entries):
    assert {entry.id for entry in entries} - marked(*EXTRACTORS) == set()


def test_translations_keep_their_placeholders(entries):
    assert [e.id for e in entries if placeholders(e.id) != placeholders(e.string)] == []


def test_the_page_is_sent_exactly_the_messages_that_its_scripts_use():
    scripts = [f"pages/{path.name}" for path in (PACKAGE / "page/static/js/pages").iterdir()]
    assert {key for name in scripts for key in script_messages("nb", name)} == marked(".js")
    assert "Undone" not in script_messages("nb", "pages/data.js")
