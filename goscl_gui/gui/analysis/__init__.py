"""The Concepts and Rules tabs, and relevance feedback."""
