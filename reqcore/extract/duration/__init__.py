"""How long a document says that the job lasts."""
