"""Plays cases through the `des` command of whichever source tree is first on the path."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner

from des.cli.main import des


def played(case):
    """The facts of the game: its exit status, its result, and each event without its wording."""
    with TemporaryDirectory() as folder:
        file, log = Path(folder, "case.json"), Path(folder, "case.jsonl")
        file.write_text(json.dumps(case["scenario"]), encoding="utf-8")
        args = ["run", str(file), "--json", "--log", str(log), *case["flags"]]
        done = CliRunner().invoke(des, args, catch_exceptions=False)
        if done.exit_code:
            return {"status": done.exit_code, "result": None, "events": []}
        events = [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()[1:]]
    facts = [{key: value for key, value in event.items() if key != "why"} for event in events]
    return {"status": 0, "result": json.loads(done.stdout), "events": facts}


def compared(game):
    """What must stay the same. The bound on a chase is a proof and not play, and the chaser's name is new."""
    result = dict(game["result"] or {})
    if chase := result.get("chase"):
        result["chase"] = {
            key: value for key, value in chase.items() if key not in ("never", "earliest", "chaser")
        }
    return [game["status"], *game["events"], result]


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(played(json.loads(line))))
