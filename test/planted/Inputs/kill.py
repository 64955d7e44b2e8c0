"""kill.py COUNT SECONDS COMMAND...: kills a process of the campaign at random moments."""
import json
import os
import pathlib
import random
import signal
import subprocess
import sys
import time

count, seconds, *command = sys.argv[1:]
folder = pathlib.Path(command[-1])
chance = random.Random(1)
stored = {}


def family(pid):
    try:
        children = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return []
    return [pid] + [other for child in children for other in family(int(child))]


def check():
    for finding in folder.glob("findings/[0-9a-f]*"):
        assert json.loads((finding / "finding.json").read_text())["id"] == finding.name
        assert (finding / "stack.txt").stat().st_size
        (original,) = finding.glob("original.*")
        stored.setdefault(original, original.read_bytes())
    for path, contents in stored.items():
        assert path.read_bytes() == contents, path


campaign = None
for number in range(int(count)):
    if campaign is None or campaign.poll() is not None:
        campaign = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        fresh = True
    time.sleep(chance.uniform(0.1, float(seconds)))
    # Only the death of its triage process may end a campaign.
    assert campaign.poll() is None or not fresh, "the campaign did not resume"
    fresh = False
    victim = chance.choice(family(campaign.pid) or [campaign.pid]) if number % 2 else campaign.pid
    if victim == campaign.pid:
        campaign.kill()
        campaign.wait()
    else:
        try:
            os.kill(victim, signal.SIGKILL)
        except ProcessLookupError:
            pass
    check()
campaign.kill()
campaign.wait()
check()
assert stored
print(len(stored), "findings are whole")
