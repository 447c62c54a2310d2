"""The first code in a student's process.

For a real run, Python imports this by itself, because its folder is on PYTHONPATH. For quick
games, it is run as a script.
"""

import os
import sys

# The project is on the path only for a moment, so that a student cannot import our hangman.py.
sys.path.insert(0, os.environ.pop("GRADER_PROJECT"))
from addons.grader.running.inside import child

del sys.path[0]
os.environ.pop("PYTHONPATH")

if __name__ == "__main__":
    child.serve_quick_games()
else:
    child.watch_real_run()
