"""The code that runs inside a student's process. It imports nothing else of this project."""
