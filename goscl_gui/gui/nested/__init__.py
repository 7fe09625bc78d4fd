"""The nested view in the Diagram tab."""
