"""Where a build's tasks run: on threads, in processes or on a Dask cluster."""
