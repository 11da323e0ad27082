"""The perceptron rule, its settings, and the trace that it leaves."""
