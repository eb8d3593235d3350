"""The kinds of rule that any game may use. `constraints/registry.py` lists them."""
