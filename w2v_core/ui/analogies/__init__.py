"""The views of the Analogies page."""
