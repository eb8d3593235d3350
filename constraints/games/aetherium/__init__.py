"""Aetherium: a server of squares, what stands on it, and its rules."""
