"""Every page passes axe-core and fits the screen, on a laptop in the light and on a phone in the dark."""

from tests.live.product import CHECKOUT
from tests.live.tour import tour
from tests.needs import require

AXE = CHECKOUT / "node_modules" / "axe-core" / "axe.min.js"
SCREENS = {"light": {"width": 1280, "height": 800}, "dark": {"width": 375, "height": 740}}


def test_every_page_is_accessible(tab, product):
    require(AXE.exists(), "axe-core (npm install --no-save axe-core)")
    problems = []
    for name in tour(tab, product):
        tab.wait_for_load_state()
        tab.evaluate(AXE.read_text(encoding="utf-8"))
        for scheme, size in SCREENS.items():
            tab.emulate_media(color_scheme=scheme)
            tab.set_viewport_size(size)
            found = tab.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
            serious = [violation for violation in found if violation["impact"] in ("serious", "critical")]
            problems += [
                (name, scheme, violation["id"], violation["nodes"][0]["html"]) for violation in serious
            ]
            if tab.evaluate("document.documentElement.scrollWidth") > size["width"]:
                problems.append((name, scheme, "wider than the screen"))
    assert problems == []
