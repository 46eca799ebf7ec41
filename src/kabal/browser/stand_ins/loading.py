"""`kabal.page.loading` on a device, where compiling templates would keep the player waiting."""

from pathlib import Path

from jinja2 import ModuleLoader

LOADER = ModuleLoader(Path(__file__).parent / "compiled")
