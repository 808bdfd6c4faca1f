"""One SQLite file that holds the bids, what people did to them, and the job queue."""
