"""Things to put on a server, so that its pages have something to show."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.model_server import ModelServer
from tests.support.service import LENDING, until, upload

INSURANCE = "insurance-utilization-review"
COLUMNS = "id,monthly_income,monthly_debt,credit_score,loan_to_value,draft_outcome"


def heard(client, case=None, **terms):
    client.settled(run := client.file(case, **terms))
    return run


def care_case(id="PA-7", **more):
    """Too little therapy, so the panel recommends a denial that a person must sign."""
    days = {"service_date": "2025-06-02", "coverage_start": "2025-01-01"}
    days |= {"therapy_start": "2025-05-01", "therapy_end": "2025-05-15"}
    return {"pack": INSURANCE, "id": id, "facts": {"service": "lumbar MRI"} | days} | more


def decide_table(client, name, rows):
    file = upload(name, "\n".join([COLUMNS, *rows]).encode())
    batch = client.send_json("/api/batches", file=file, packId=LENDING)["batchId"]
    until(lambda: client.read(f"/api/batches/{batch}")["status"] == "finished")
    return batch


def ask_guard(command, verdicts=None):
    """Have the guard classify a string. `verdicts` gives each of three mock judges a reply."""
    own = {"TRIBUNAL_GUARD_RESIDENT": "0"}
    with ModelServer(lambda request: verdicts[request.model]) as judges:
        for name in verdicts or ():
            own |= {f"{name.upper()}_MODEL": name, f"{name.upper()}_API_KEY": f"key-of-{name}"}
        subprocess.run(
            [Path(sys.executable).with_name("tribunal-guard")],
            input=json.dumps({"tool_name": "Bash", "tool_input": {"command": command}}).encode(),
            env=os.environ | own | {"BASE_URL": judges.url, "TRIBUNAL_STRATEGY": "majority"},
            capture_output=True,
            check=True,
        )


def split_judges(reason):
    """Two of the three find it dangerous, so each is needed."""
    safe = {"verdict": "safe", "reason": "It stays within the project."}
    dangerous = {"verdict": "dangerous", "reason": reason}
    return {"openai": safe, "claude": dangerous, "gemini": dangerous}
