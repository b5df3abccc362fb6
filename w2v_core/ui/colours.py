"""From the Okabe-Ito palette: safe for colour-blind readers, and legible on light and dark themes."""

BLUE = "#2b8fd0"  # your model; what is kept
ORANGE = "#e69f00"  # the other model; neighbours; held-out text; what is thinned
RED = "#d55e00"  # the word in question
SIDES = (BLUE, ORANGE)  # of two models that are compared
EARLIER_RUNS = ("#009e73", "#cc79a7", "#8c8c8c")
CLUSTERS = (BLUE, ORANGE, "#009e73", "#cc79a7", RED, "#56b4e9", "#999933", "#8c8c8c")
FREQUENT_TO_RARE = (RED, ORANGE, "#56b4e9", "#0072b2")
GREY = "#8c8c8c"  # what is left out
