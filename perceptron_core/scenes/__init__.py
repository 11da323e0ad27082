"""Scenes, and the edits that lead from one to the next."""
