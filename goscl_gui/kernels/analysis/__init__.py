"""The kernels of implications, stability and relevance feedback."""
