"""What each game adds to this layer. Shared code reaches it only through `registry.py`."""
