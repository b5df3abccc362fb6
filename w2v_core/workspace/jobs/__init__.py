"""One life cycle for all background work: runs, repeats, downloads and imports."""
