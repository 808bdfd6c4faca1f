"""Lines to blocks, once for each document: running headers, paragraphs and tables."""
