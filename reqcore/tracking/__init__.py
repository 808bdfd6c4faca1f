"""An awarded bid as a job: its working days, its due dates, and budget against actual."""
