"""Classroom Hangman on one screen, with live keys. Only its command line is public."""
