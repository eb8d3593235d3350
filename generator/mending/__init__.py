"""Mending a table by moving its pieces."""
