"""A user's file as columns and rows."""
