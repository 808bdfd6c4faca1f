"""What people do with bids. Each use case exists once, for Slack and the command line alike."""
