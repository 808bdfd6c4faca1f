"""The types of deliverable, and the effort that each takes."""
