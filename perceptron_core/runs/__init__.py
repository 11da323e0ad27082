"""A run: a trace together with its certificate."""
