"""Pages to positioned lines. Whatever parses a PDF or an image runs in a worker process."""
