"""Blocks to statements: clause numbers, headings, list stems and sentences."""
