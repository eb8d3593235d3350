"""The fields of the page: what can be seen and set of a piece or a table, other than where things are."""
