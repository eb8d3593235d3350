"""Classic Combat Zone: its tables, forces and their restrictions, and the rules of its figures on a table."""
