"""The checker, and the moves that it suggests."""
