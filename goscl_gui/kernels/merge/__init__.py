"""The kernels of the `incremental` and `merge` methods."""
