"""Run every check: make .venv, install the tools, then ruff, mypy and pytest.

Any arguments go to pytest.
"""

import os
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS = ROOT / "addons" / "requirements-dev.txt"
INSTALLED = VENV / "installed-requirements.txt"


def passes(*command: str) -> bool:
    print(f"==> {' '.join(command)}\n", end="", flush=True)
    return subprocess.run([str(PYTHON), "-m", *command], cwd=ROOT).returncode == 0


def install_tools() -> None:
    wanted = REQUIREMENTS.read_bytes()
    if PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_bytes() == wanted:
        return
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if not passes("pip", "install", "-q", "--disable-pip-version-check", "-r", str(REQUIREMENTS)):
        sys.exit(f"Could not install {REQUIREMENTS}.")
    INSTALLED.write_bytes(wanted)


def main() -> None:
    if sys.version_info < (3, 10):
        sys.exit("The checks need Python 3.10 or later. On 3.9, run plain pytest.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start Python thousands of times.
    install_tools()
    # Windows has no pseudo-terminals, so some tests must skip there.
    strictness = [] if os.name == "nt" else ["--no-skips"]
    everything = ["-o", "testpaths=tests addons/tests", "-p", "addons.tests.support.skips"]
    workers = ["--maxprocesses=8", "--dist=worksteal"]
    checks = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy", "--strict", "--platform=linux"],
        ["mypy", "--strict", "--platform=win32", "--cache-dir=.mypy_cache/win32"],
        ["pytest", "-q", "-n", "auto", *workers, *everything, *strictness, *sys.argv[1:]],
    ]
    with ThreadPoolExecutor() as pool:  # Each of the linters keeps only one core busy.
        results = [*pool.map(lambda check: passes(*check), checks[:-1])]
    results.append(passes(*checks[-1]))
    failed = [" ".join(check[:2]) for check, has_passed in zip(checks, results) if not has_passed]
    if failed:
        sys.exit("Failed: " + ", ".join(failed))


if __name__ == "__main__":
    main()
