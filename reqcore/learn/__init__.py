"""Data sets, the model line-up, comparing models, and learning from review."""
