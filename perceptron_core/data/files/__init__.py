"""Reading people's files. `formats.py` makes a table of one, and `reading.py` a dataset of that."""
