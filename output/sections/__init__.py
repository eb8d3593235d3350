"""The sections of text that stand beside a map."""
