"""The mark in a sheet's or an export's metadata, which says what drew it."""

SIGNATURE = "Drawn by Battlespace"
