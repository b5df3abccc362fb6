"""How text becomes words. Stored models depend on all of this: see `rules` before any change."""
