"""Modern CQB: raid files and floor plans."""
