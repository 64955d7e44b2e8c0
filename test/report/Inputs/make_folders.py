"""Makes the folders `many`, `patch` and `empty`, with reports, from the finding in `model`."""
import json
import pathlib
import shutil
import struct
import subprocess

from browser import MARKUP

WITNESS = """wrong-code: %arg0[1] is 7, not 2
This is disputed: it needs an index of more than 32 bits.

Function: @f
Arguments: %arg0 = [0, 0, 0]
Right:
  %arg0 = [1, 2, 3]
Wrong:
  %arg0 = [1, 7, 3]

Before:
%0 = first
%1 = second
%2 = third

After:
%0 = other
%1 = more
%2 = second
%3 = third
"""

(model,) = pathlib.Path("model").glob("findings/[0-9a-f]*")


def add(folder, number, like=None, **fields):
    """Adds the finding with `number` as its id, in the group of `like` or else in its own."""
    site = number if like is None else like
    copy = shutil.copytree(model, pathlib.Path(folder, "findings", f"{number:012}"))
    finding = json.loads((copy / "finding.json").read_text())
    finding |= {
        "title": f"number {number} {MARKUP}", "hits": 1, "function": f"f{site}",
        "culprit": f"f{site}", "file": f"lib/Part{site % 3}/File{site % 3}.cpp",
        "line": 1000 + site, "failure": f"failure {site}", "utility_site": "", "entry_site": "",
        "kind": ["signal", "assertion", "unreachable"][site % 3], "symptom": "",
        "dialect": ["tosa", "linalg"][site % 2], "op": ["tosa.add", "linalg.map"][site % 2],
        "pass": f"pass-{site % 10}", "library": f"Part{site % 3}",
    } | fields
    (copy / "finding.json").write_text(json.dumps(finding))
    return copy


for number in range(10, 130):
    add("many", number, hits=number)
for number in range(200, 205):
    add("many", number, like=200, hits=100)
add("many", 300, status="reported", url="https://example.org/issues/1", note=MARKUP)
add("many", 301, status="ignored", url="javascript:window.ran=1")
add("many", 302, stage="verify", valid_input=False, **{"pass": ""})
add("many", 303, main={"state": "live", "detail": "it crashes", "revision": "main 1234"})
add("many", 304, title="tosa.resize fails", op="arith.cmpf", oddities=["unranked"],
    **{"pass": "cse"})
(add("many", 305) / "stack.txt").write_text("  #0 deep::inner lib/Deep.cpp:12\n")
wrong = add("many", 306, kind="wrong-code", stage="wrong-code", oracle="wrong-code",
            runner={"state": "shows", "detail": "mlir-runner prints 2 and then 7"})
(wrong / "stack.txt").write_text(WITNESS)
binary = add("many", 307, extension=".spv", pipeline="")
(binary / "original.mlir").unlink()
# A header, and OpCapability Shader.
(binary / "original.spv").write_bytes(struct.pack("<7I", 0x07230203, 0x10000, 0, 1, 0, 0x20011, 1))

add("many", 308, test_only=True)
add("many", 309, kind="assertion", tool_results=[
    {"tool": "planted-opt", "path": "", "verdict": "passes", "detail": "", "runs": 1, "crashes": 0,
     "time": 0}])

history = [{"seconds": n, "findings": n * n, "edges": n, "inputs": n} for n in range(1, 11)]
pathlib.Path("many/history.json").write_text(json.dumps(history))
pathlib.Path("many/corpus/passes").mkdir(parents=True)
shutil.copy(model / "original.mlir", "many/corpus/passes")

for number, state in enumerate(["old", "old", "introduced", "fixed"]):
    add("patch", number, status="fixed" if state == "fixed" else "new",
        baseline={"state": state, "before": "runs without a fault", "id_before": ""})

pathlib.Path("empty/findings").mkdir(parents=True)
for folder in ["many", "patch", "empty"]:
    shutil.copy("model/campaign.json", folder)
    subprocess.run(["planted-mlirfuzz", "report", folder], check=True)
