"""The table editor: a local server, and the page that asks it for every check, figure and drawing."""
