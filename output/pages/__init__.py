"""Laying out pages, and making a PDF or PNG of them."""
