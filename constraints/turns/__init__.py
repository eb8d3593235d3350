"""Setting up in turn: the order of a scenario's steps, how far a table has come, and where the next piece may go."""
