"""Turns a priced bid into what people read: the summary, JSON, charts, Word and Excel files."""
