"""Aetherium: the sheet of a server, and what the terminal says of it."""
