"""Fast paths. Each gives exactly the answers of the plain rule, and is tested against it."""
