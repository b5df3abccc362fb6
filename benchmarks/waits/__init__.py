"""Every wait that a user meets."""
