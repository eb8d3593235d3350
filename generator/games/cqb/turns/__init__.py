"""A raid that two players set up in turn: the empty site, taking a step, and playing one for a side."""
