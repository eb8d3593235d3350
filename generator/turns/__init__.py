"""Setting up in turn: leaving a table to its players, taking their steps, and playing a step for a side."""
