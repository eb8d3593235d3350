"""Modern CQB: building a site, setting its ambush, and mending one."""
