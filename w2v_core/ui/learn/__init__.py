"""The six lessons of the Learn page. What a visitor does in one is kept in their own session."""
