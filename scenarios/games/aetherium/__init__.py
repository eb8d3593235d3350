"""Aetherium: what its setup and scenario files add to the shared ones."""
