"""Every view of the app, and what makes one hard to read or to reach."""

import os

from tests.helpers import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
HAS_AXE = AXE.exists() or bool(os.environ.get("CI"))

VIEWS = [
    "",
    *(f"learn?lesson={lesson}" for lesson in ("1", "2", "3", "4", "5", "6", "7", "8", "exercises")),
    "learn?lesson=3&part=weights",
    "learn?lesson=4&topic=chances",
    "learn?lesson=4&topic=code",
    "learn?lesson=6&question=next",
    "learn?lesson=7&vectors=senses",
    "learn?lesson=7&vectors=uses",
    "learn?lesson=8&step=recover",
    "data",
    "train?form=open",
    "train?form=open&mode=sweep",
    "train?run=sweep",
    "train?runs=table",
    *(f"map?show={view}" for view in ("words", "chosen", "replay")),
    *(f"words?about={view}" for view in ("senses", "time", "passages", "documents")),
    *(f"groups?ask={view}" for view in ("use", "frequency", "bias")),
    *(f"compare?view={view}" for view in ("word", "models", "scores")),
    *(f"analogies?task={view}" for view in ("sum", "odd", "axes", "bias")),
    "models",
    "report",
]
# Those that take a click: the link, the button, and a text that then shows.
BEHIND_BUTTONS = [
    ("compare", "why?", "The model predicts"),
    ("models", "Pack", "Whoever gets"),
    ("analogies", "Save", "Pin to the report"),
    ("learn?lesson=5&experiment=text", "Run it", "WordSim score is"),
]


def cut_off(page):
    return page.evaluate((ROOT / "tests" / "cut_off.js").read_text(encoding="utf-8").split("\n", 1)[1])


def axe_findings(page):
    """The serious and the critical ones."""
    page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run({resultTypes: ['violations']}).then(found => found.violations)")
    return [
        f"{one['id']}: {node['html'][:200]} {node['any'][0]['message'][:140] if node['any'] else ''}"
        for one in violations
        if one["impact"] in ("serious", "critical")
        for node in one["nodes"]
    ]
