"""The ground of an open table, judged with no model on it: zones, sight and routes."""
