"""A table for other programs, and at true size. Each format is written from a `Scene`, which has no secrets."""
