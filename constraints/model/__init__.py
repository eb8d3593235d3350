"""The data model: games, scenarios, pieces, setups and tables."""
