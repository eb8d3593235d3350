"""Events: a map for every table and round, and the pack that an organiser prints."""
