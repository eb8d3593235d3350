"""The files of Cyberpunk RED: Combat Zone."""
