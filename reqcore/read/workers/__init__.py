"""Where pages are read: processes on this machine, or a Dask cluster."""
