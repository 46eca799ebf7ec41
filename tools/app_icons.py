"""Draw the home-screen icons as PNG files, with Chromium: `python -m tools.app_icons`."""

from harness.browser.launch import chromium
from tools.deck import rose
from tools.deck.sprite import ART
from tools.deck.svg import element, group

RED = "#c22a35"

# By file name: pixels, and the corner radius and the rose's width in hundredths of the side.
# iOS and a maskable icon get their corners from the phone, and a mask spares only the middle 80.
ICONS = {
    "icon-180.png": (180, 0, 68),
    "icon-192.png": (192, 22, 72),
    "icon-512.png": (512, 22, 72),
    "icon-maskable-512.png": (512, 0, 58),
}


def drawing(radius: int, rose_width: int) -> str:
    """Return the favicon's white rose on red, as SVG."""
    parts = "".join(group(part, id=name) for name, part in rose.parts().items())
    ground = element("rect", width=100, height=100, rx=radius, fill=RED)
    picture = ground + rose.rose(50, 50, rose_width, "#fff")
    return element("svg", f"<defs>{parts}</defs>{picture}", viewBox="0 0 100 100", display="block")


def main() -> None:
    """Write every icon into the package's static files."""
    with chromium() as browser:
        page = browser.new_page()
        for name, (pixels, radius, rose_width) in ICONS.items():
            page.set_viewport_size({"width": pixels, "height": pixels})
            page.set_content(f'<body style="margin: 0">{drawing(radius, rose_width)}')
            page.screenshot(path=ART / name, omit_background=True)


if __name__ == "__main__":
    main()
