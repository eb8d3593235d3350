"""What the sheets of Cyberpunk RED: Combat Zone add to those of any open table."""
