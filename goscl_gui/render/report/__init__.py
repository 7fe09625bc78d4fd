"""The report: one page of HTML with the figure, the findings, the bookmarks and how the table was read."""
