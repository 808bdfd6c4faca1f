"""The optional second reader: a language model that the team runs or licenses."""
