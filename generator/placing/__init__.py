"""The placing core: it samples legal poses, frees what blocks them, and has CP-SAT choose among them."""
