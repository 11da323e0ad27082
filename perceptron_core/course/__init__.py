"""Lessons, with their files in lessons/, and the one checker of what students write."""
