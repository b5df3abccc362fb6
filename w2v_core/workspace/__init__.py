"""Corpora, models and runs on disk, and the process that trains."""
