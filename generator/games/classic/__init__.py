"""Classic Combat Zone: building forces, and tables for them."""
