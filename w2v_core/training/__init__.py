"""Settings, batches, the step in each engine, and the one loop that drives them."""
