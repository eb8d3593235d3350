"""From a user's options to a request for the search."""
