"""The dialogs, each with the button that opens it."""
