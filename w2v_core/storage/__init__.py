"""Files that appear whole or not at all, the typed records in them, and their checksums."""
