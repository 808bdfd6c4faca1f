"""Trains the shipped model: `python -m reqcore.learn.training CORPUS`."""
