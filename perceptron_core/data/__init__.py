"""Points and labels: exact numbers, the dataset, generators, examples and files."""
