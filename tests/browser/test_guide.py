"""Trying the guide's steps in place."""

from playwright.sync_api import expect

from tests.browser.hands import Point


def open_guide(table, link):
    table.page.goto(table.origin + link)
    return table.page


def grip(step, name):
    """Return a point on the upper edge of a card, which shows even in a run."""
    step.locator(".board").evaluate(
        "it => it.scrollIntoView({block: 'center', behavior: 'instant'})"
    )
    box = step.get_by_role("button", name=name).bounding_box()
    return Point(box["x"] + box["width"] / 2, box["y"] + 8)


def test_steps_are_played_by_mouse_and_keyboard(table):
    page = open_guide(table, "/klondike/rules")
    step = page.locator("#building")
    table.drag(grip(step, "9 of hearts"), grip(step, "10 of diamonds"))
    expect(step.get_by_role("status")).to_contain_text("of the other colour")
    table.hand.click(grip(step, "9 of hearts"))
    table.hand.click(grip(step, "10 of spades"))
    expect(step.get_by_role("button", name="Try again")).to_be_visible()
    step.get_by_role("button", name="Try again").click()
    table.hand.send(grip(step, "9 of hearts"))
    step.get_by_role("link", name="Next step").click()
    assert page.url.endswith("#runs")

    step = page.locator("#runs")
    page.keyboard.press("Tab")
    expect(step.get_by_role("button", name="10 of clubs")).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(step.get_by_role("link", name="Next step")).to_be_focused()


def test_a_step_is_played_by_touch_on_a_small_phone(new_table):
    table = new_table(touch=True, size=(360, 640), motion=True)
    page = open_guide(table, "/spider/rules?lang=nb")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    step = page.locator("#runs")
    table.hand.send(grip(step, "hjerter 9"))
    expect(step.get_by_role("status")).to_contain_text("Bare en rekke i én farge")
    table.hand.send(grip(step, "spar 8"))
    expect(step.get_by_role("status")).to_contain_text("Flytt nå alle fire")
    table.drag(grip(step, "spar 9"), grip(step, "spar 10"))
    expect(step.get_by_role("link", name="Neste steg")).to_be_in_viewport()
