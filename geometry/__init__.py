"""Lengths, shapes, zones, sight and paths. Knows no game; every length is in inches."""
