"""Pieces, setups and the vocabulary of rules; the checker; views."""
