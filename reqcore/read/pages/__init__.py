"""Pages to positioned lines. This is the part that runs in worker processes."""
