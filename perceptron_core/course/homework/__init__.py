"""Homework: a problem for each student, and the marking of their answers."""
