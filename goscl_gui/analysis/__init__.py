"""Stability, implications and rules, and relevance feedback."""
