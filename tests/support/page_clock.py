"""The table's clock, in a page whose time a test controls."""


def stop_clock(table):
    """Stop time in the page, a minute ahead so that the moment cannot have passed already."""
    table.page.clock.pause_at(table.page.evaluate("Date.now() / 1000 + 60"))


def minutes_after(table, minutes):
    """Let time pass in the page, and return the whole minutes that its clock then shows."""
    table.page.clock.fast_forward(minutes * 60_000)
    table.page.clock.run_for(500)
    return int(table.page.locator("#time").inner_text().split(":")[0])
