"""Pure functions of models."""
