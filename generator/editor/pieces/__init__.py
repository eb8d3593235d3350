"""Moving, adding and removing pieces."""
