"""Inventing a scenario from parts."""
