"""Laying the ground as a place: streets first, then groups of terrain, then what stands on and against them."""
