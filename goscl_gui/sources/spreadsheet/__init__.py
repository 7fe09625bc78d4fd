"""Rows of cells, as CSV files and workbooks hold them: finding the table among them, and laying one out."""
