"""Aetherium: laying out a server, mending one, and entering programs."""
