"""What the workers do for each request: call a use case, then show its result."""
