"""A sheet as a TikZ picture that a person can edit."""
