#!/usr/bin/env python3
"""Count the ops of which a campaign's corpus holds a verified instance.

Only the targets that keep nothing but valid IR are read, so this is a lower bound.
"""
import argparse
import json
import re
from pathlib import Path

CORE = "affine,arith,cf,func,gpu,memref,scf,sparse_tensor,spirv,tensor,tosa,ub,vector"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("campaign", type=Path)
    parser.add_argument("--dialects", default=CORE, help="default: those of the core profile")
    parser.add_argument("--ops", type=Path, default=Path("build/share/mlirfuzz/ops/mlir.json"))
    options = parser.parse_args()

    seen: set[str] = set()
    for target in ["passes", "tosa-infer-shapes", "test-ir-visitors"]:
        for case in (options.campaign / "corpus" / target).glob("*"):
            text = case.read_text(errors="replace")
            seen.update(re.findall(r'^\s*(?:%.*? = )?"?(\w+\.[\w.]+)', text, re.M))

    dialects = options.dialects.split(",")
    ops = {op for op in json.loads(options.ops.read_text())["ops"] if op.split(".")[0] in dialects}
    print("missing:", *sorted(ops - seen))
    print(f"{len(ops & seen)} of {len(ops)} ops ({len(ops & seen) / len(ops):.1%})")


if __name__ == "__main__":
    main()
