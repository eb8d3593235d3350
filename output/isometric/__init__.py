"""The isometric picture of a built table."""
