"""A model with its text, its run and its pins, in one zip."""
