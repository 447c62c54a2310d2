"""Programs that build on the three scripts."""

import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("The add-ons need Python 3.10 or later. The three scripts run on 3.9.")
