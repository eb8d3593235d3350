"""Modern CQB: sites, raids, their rules, and what each side may know."""
