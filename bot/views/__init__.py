"""Block Kit layouts. Each is a pure function from what a use case returns."""
