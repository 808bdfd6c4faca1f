"""Formats that have no pages of their own, read into blocks and members."""
