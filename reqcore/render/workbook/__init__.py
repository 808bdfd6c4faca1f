"""register.xlsx, and the writer for its sheets."""
