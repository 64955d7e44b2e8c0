"""compare-fields.py FOLDER LIST: each stored field has its value in today's `list --json`."""
import json
import pathlib
import sys

folder, listed = map(pathlib.Path, sys.argv[1:])
today = {finding["id"]: finding for finding in json.loads(listed.read_text())}
files = list(folder.glob("findings/*/finding.json"))
assert len(files) == len(today) > 0
for file in files:
    stored = json.loads(file.read_text())
    now = today[stored["id"]]
    del stored["format_version"]
    if stored["stage"] == "round-trip":
        stored["form"], stored["pass"] = stored["pass"], ""
    now["tools"] = {
        tool: text.removesuffix(" (1 of 1 runs)") for tool, text in now["tools"].items()
    }
    for key, value in stored.items():
        assert now[key] == value, (file, key, value, now[key])
