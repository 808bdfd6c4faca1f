"""Slack's blocks, markup and modals, and the layout of an answer in them."""
