"""A raid in the editor."""
