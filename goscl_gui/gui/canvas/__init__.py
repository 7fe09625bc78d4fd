"""The Diagram tab and its exports."""
