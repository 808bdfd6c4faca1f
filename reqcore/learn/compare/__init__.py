"""Compares a line-up of text classifiers on a labelled table, and saves and applies the best."""
