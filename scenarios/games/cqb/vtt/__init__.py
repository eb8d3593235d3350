"""Universal VTT, as Dungeondraft and others export it. It has only walls and portals, from which rooms are found."""
