"""The manual's commands that its tests do not run, and why. Every other command is run."""

import re

NOT_RUN = {
    r"make ": "It builds an environment, or runs these very tests. Its target must exist.",
    r"(pip|pipx|uv|python3? -m (pip|venv)) ": "It installs. tests/install does so from a wheel.",
    r"docker ": "There is no container runtime here.",
    r"python -m benchmarks": "A benchmark takes minutes. Its module must exist.",
    r"tribunal paper approve ": "It is for a person, at a terminal.",
    r"tribunal guard eval --nl2bash ": "It reads the user's own copies of three public sets.",
}


def excuse(line):
    """Return the pattern under which a command is not run, if there is one."""
    return next((pattern for pattern in NOT_RUN if re.match(pattern, line)), None)
