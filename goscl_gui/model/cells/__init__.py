"""What cells say: crosses, numbers, dates and ordered words, in their many spellings."""
