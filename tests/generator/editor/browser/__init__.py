"""The editor's page in a real browser. It is a package so that all its tests share one Chromium."""
