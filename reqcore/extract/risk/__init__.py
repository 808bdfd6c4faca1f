"""Notices, time bars and penalties: what is lost by missing a duty, and when."""
