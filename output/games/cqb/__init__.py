"""Modern CQB: floor plans and briefings."""
