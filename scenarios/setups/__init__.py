"""The setup file: its keys, and reading, writing and updating it."""
