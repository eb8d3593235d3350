"""What every search shares: CP-SAT, and the budget of work."""
