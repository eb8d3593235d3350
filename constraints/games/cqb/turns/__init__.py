"""A raid that two players set up in turn: its steps, and where each piece may go."""
