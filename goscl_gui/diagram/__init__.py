"""Choosing concepts and placing their nodes and labels: plain geometry."""
