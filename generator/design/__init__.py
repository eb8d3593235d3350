"""Designing scenarios: inventing one from parts, and sweeping one over seeds, boards and teams."""
