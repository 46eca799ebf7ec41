"""Scripts and styles go out without their comments, and otherwise as they are."""

from kabal.browser.build import STATIC
from kabal.page.comments import without_comments


def test_only_comments_go_and_every_line_keeps_its_number():
    source = b'/**\n * A.\n */\n  // B\nlet a = "/* C */ //";\n  /** @type {D} */ (a).b();\n'
    assert without_comments(source) == b'\n\n\n\nlet a = "/* C */ //";\n (a).b();\n'


def test_no_script_has_a_text_of_several_lines_that_could_lose_one():
    for script in STATIC.rglob("*.js"):
        for line in without_comments(script.read_bytes()).splitlines():
            assert line.count(b"`") % 2 == 0, script


def test_the_server_sends_a_script_lean_and_only_once(tab):
    path = "js/pages/table.js"
    first = tab.http.get(f"/static/{path}")
    assert first.content == without_comments((STATIC / path).read_bytes())
    assert b"/**" not in first.content[:10]
    again = tab.http.get(f"/static/{path}", headers={"If-None-Match": first.headers["ETag"]})
    assert again.status_code == 304
