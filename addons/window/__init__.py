"""Mastermind in a window. Only its command line is public."""
