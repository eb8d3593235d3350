"""Tables, kits and teams as CSV or TSV."""
