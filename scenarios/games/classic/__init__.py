"""Classic Combat Zone: reading its tables, and its force and setup files."""
