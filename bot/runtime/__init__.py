"""The processes: a supervisor, the connection to Slack, and the workers."""
