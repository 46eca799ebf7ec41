"""Scripts and styles go out without their comments and indents, and otherwise as they are."""

from kabal.browser.build import STATIC
from kabal.page.trimming import trimmed


def test_only_comments_and_indents_go_and_every_line_keeps_its_number(tmp_path):
    script = tmp_path / "a.js"
    script.write_bytes(
        b'/**\n * A.\n */\n  // B\n  let a = "/* C */ //";\n  /** @type {D} */ (a).b();\n'
    )
    assert trimmed(script) == b'\n\n\n\nlet a = "/* C */ //";\n (a).b();\n'


def test_imported_styles_are_put_in_their_order(tmp_path):
    (tmp_path / "a.css").write_bytes(b'@import "b.css";\r\n@import "c.css";\r\na {}')
    (tmp_path / "b.css").write_bytes(b'@import "d-e.css";\nb {}')
    (tmp_path / "c.css").write_bytes(b"/* C */\nc {}")
    (tmp_path / "d-e.css").write_bytes(b"d {}")
    assert b"".join(trimmed(tmp_path / "a.css").split()) == b"d{}b{}c{}a{}"


def test_no_style_is_left_to_import_another():
    assert [path.name for path in STATIC.rglob("*.css") if b"@import" in trimmed(path)] == []


def test_no_script_has_a_text_of_several_lines_that_could_lose_one():
    for script in STATIC.rglob("*.js"):
        for line in trimmed(script).splitlines():
            assert line.count(b"`") % 2 == 0, script


def test_the_server_sends_a_script_lean_and_only_once(tab):
    path = "js/pages/table.js"
    first = tab.http.get(f"/static/{path}")
    assert first.content == trimmed(STATIC / path)
    assert b"/**" not in first.content[:10]
    again = tab.http.get(f"/static/{path}", headers={"If-None-Match": first.headers["ETag"]})
    assert again.status_code == 304


def test_a_style_is_sent_anew_when_only_one_that_it_imports_has_changed(tab, monkeypatch):
    first = tab.http.get("/static/css/table.css")
    monkeypatch.setattr("kabal.server.http.files.trimmed", lambda path: trimmed(path) + b"a {}")
    again = tab.http.get("/static/css/table.css", headers={"If-None-Match": first.headers["ETag"]})
    assert again.content == first.content + b"a {}"
