"""The perceptron itself. Start with loop.py, and then rules/perceptron.py."""
