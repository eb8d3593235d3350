"""Trying a scenario on many seeds, boards and teams."""
