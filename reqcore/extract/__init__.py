"""Statements to findings."""
