"""The `fast` method's search, the tree that it leaves, and the estimate of that tree's size."""
