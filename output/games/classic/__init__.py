"""Classic Combat Zone: itemised costs, rosters and the sheet."""
