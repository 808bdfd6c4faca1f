"""Calls to Slack: the Web API, downloads, and who may see what."""
