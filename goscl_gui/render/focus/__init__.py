"""The picture of a focus, laid out for a canvas of any size or for paper."""
