"""From the Okabe-Ito palette: safe for colour-blind readers, and legible on light and dark themes."""

BLUE = "#2b8fd0"  # your model; what is kept
ORANGE = "#e69f00"  # the other model; neighbours; held-out text; what is thinned
RED = "#d55e00"  # the word in question
SIDES = (BLUE, ORANGE)  # of two models that are compared
EARLIER_RUNS = ("#009e73", "#cc79a7", "#8c8c8c", "#8672f2", RED)
CLUSTERS = (BLUE, ORANGE, "#009e73", "#cc79a7", RED, "#56b4e9", "#999933", "#8c8c8c")
FREQUENT_TO_RARE = (RED, ORANGE, "#56b4e9", "#0072b2")
GREY = "#8c8c8c"  # what is left out
# For large maps, which need more colours than that palette has.
REGIONS = (  # round the colour wheel. A region also has its name, so nothing rests on its colour.
    *("#ee5566", "#f07f2e", "#d9a514", "#93b125", "#33b162", "#14b3a4"),
    *("#22a7db", "#4c86f0", "#8672f2", "#bb63dd", "#e65bb0"),
)
VALUES = ("#3572e0", "#f0a020", "#009e73", "#e0352b", "#a45ee8", "#22d0e0", "#a3c013", "#ff8fc7")
RAMP = ("#3558e0", "#2aa5d6", "#b9b9a8", "#f0a020", "#e0352b")
