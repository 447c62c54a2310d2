"""The first code in a student's process.

For a real run, Python imports this by itself, because its folder is on PYTHONPATH. For quick
games, it is run as a script.
"""

import marshal
import os
import sys

child, guard = __import__("child"), __import__("guard")
del sys.modules["child"], sys.modules["guard"]  # A student's own modules may have these names.
del os.environ["PYTHONPATH"]
folder, library, readable, hidden, job = marshal.loads(bytes.fromhex(os.environ.pop("GRADER_JOB")))
sys.path[:] = library
guard.Guard(folder, readable, hidden, child.tell_of_refusal).install()

if __name__ == "__main__":
    child.serve_quick_games(folder, *job)
else:
    child.watch_real_run(folder, *job)
