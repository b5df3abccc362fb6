"""Scoring vectors on tests, and telling a gap between two scores from noise."""
