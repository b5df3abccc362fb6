"""Texts, models and runs on disk, and the work that makes them."""
