"""The smallest pieces of a page: controls and messages."""
