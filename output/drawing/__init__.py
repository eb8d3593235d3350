"""Drawing on an SVG page: shapes, colours, text and labels."""
