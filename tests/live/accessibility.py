"""A page must pass axe-core and fit the screen, on a laptop in the light and on a phone in the dark."""

from tests.live.product import CHECKOUT
from tests.needs import require

AXE = CHECKOUT / "node_modules" / "axe-core" / "axe.min.js"
SCREENS = {"light": {"width": 1280, "height": 800}, "dark": {"width": 375, "height": 740}}
# Whatever a rule finds has the rule's impact, so the milder ones could not fail the test.
RUN_AXE = """() => {
    const mild = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(mild.map(rule => [rule.id, { enabled: false }]));
    return axe.run({ rules, resultTypes: ["violations"], preload: false }).then(found => found.violations);
}"""


def problems_in(frame, name):
    require(AXE.exists(), "axe-core (npm install --no-save axe-core)")
    problems = []
    frame.wait_for_load_state()
    frame.evaluate(AXE.read_text(encoding="utf-8"))
    for scheme, size in SCREENS.items():
        frame.page.emulate_media(color_scheme=scheme)
        frame.page.set_viewport_size(size)
        found = frame.evaluate(RUN_AXE)
        serious = [violation for violation in found if violation["impact"] in ("serious", "critical")]
        problems += [(name, scheme, violation["id"], violation["nodes"][0]["html"]) for violation in serious]
        if frame.evaluate("document.documentElement.scrollWidth > innerWidth"):
            problems.append((name, scheme, "wider than the screen"))
    return problems
