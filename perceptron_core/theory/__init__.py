"""What the convergence theorem says about a set of points."""
