"""The rules for building a team in Cyberpunk RED: Combat Zone."""
