"""Turns a teacher's own file into word lists. Only its command line is public."""
