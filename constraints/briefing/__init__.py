"""A scenario's briefing: as it is typed, and worked out for one table."""
