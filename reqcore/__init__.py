"""Finds the reporting duties in a construction contract and prices them."""
