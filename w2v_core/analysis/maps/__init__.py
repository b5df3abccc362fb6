"""Laying words and documents out on a plane."""
