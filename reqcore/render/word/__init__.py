"""The two Word registers, and the writer that they share."""
