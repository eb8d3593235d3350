"""Composition: what terrain a table gets, and the plan that lines it up."""
