"""Lessons: their files in course/, and the checks that the engine makes of an answer."""
