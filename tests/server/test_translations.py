"""Every message has its translations, and every translation is used."""

from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

import kabal
from kabal.locale import LANGUAGES, SOURCE_LANGUAGE, sources, translations
from kabal.page.scripts import script_messages

PACKAGE = Path(kabal.__file__).parent
EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract", ".js": "javascript"}
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def marked(*suffixes):
    options = {"silent": "false", "template_string": True, "parse_template_string": True}
    return {
        message
        for suffix in suffixes
        for path in PACKAGE.rglob(f"*{suffix}")
        for _, message, _, _ in extract_from_file(
            EXTRACTORS[suffix], path, keywords=KEYWORDS, options=options
        )
    }


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def forms(text):
    return [text] if isinstance(text, str) else text


@pytest.fixture(scope="module", params=sorted(LANGUAGES.keys() - {SOURCE_LANGUAGE}))
def entries(request):
    found = []
    for path in (PACKAGE / "locale" / request.param).glob("*.po"):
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
    for entry in entries:
        assert all(placeholders(forms(entry.id)[0]) == placeholders(t) for t in forms(entry.string))


def test_the_page_is_sent_exactly_the_messages_that_its_scripts_use():
    scripts = [f"pages/{path.name}" for path in (PACKAGE / "page/static/js/pages").iterdir()]
    assert {key for name in scripts for key in script_messages("nb", name)} == {
        forms(message)[0] for message in marked(".js")
    }
    assert "Undone" not in script_messages("nb", "pages/data.js")


def test_a_language_with_more_plural_forms_needs_only_its_file(tmp_path, monkeypatch):
    (tmp_path / "pl").mkdir()
    (tmp_path / "pl" / "all.po").write_text(
        'msgid ""\nmsgstr "Language: pl\\nContent-Type: text/plain; charset=utf-8\\n"\n\n'
        'msgid "{count} move"\nmsgid_plural "{count} moves"\n'
        'msgstr[0] "{count} ruch"\nmsgstr[1] "{count} ruchy"\nmsgstr[2] "{count} ruchów"\n',
        "utf-8",
    )
    monkeypatch.setattr(sources, "files", lambda _package: tmp_path)
    said = [
        translations.translate_count(language, "{count} move", "{count} moves", number)
        for language, number in (("en", 1), ("en", 2), ("pl", 1), ("pl", 22), ("pl", 12))
    ]
    assert said == ["1 move", "2 moves", "1 ruch", "22 ruchy", "12 ruchów"]
