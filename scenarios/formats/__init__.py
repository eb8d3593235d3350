"""YAML and JSON text, and files on disk. Knows no kind of file."""
