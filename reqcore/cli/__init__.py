"""The `reqcost` command. It only parses, calls a use case and prints."""
