"""The search for a table: draft it, let CP-SAT place and improve it, and hand it to the checker."""
