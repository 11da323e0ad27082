"""Many runs at once: sweeps over the margin, and the questions of the Margin lab."""
