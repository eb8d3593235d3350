"""Cyberpunk RED: Combat Zone: teams, the roll-off and invented scenarios."""
