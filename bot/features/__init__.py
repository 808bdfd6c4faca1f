"""One file for each thing that a person does: its handlers, beside the views that they show."""
