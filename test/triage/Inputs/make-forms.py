"""Writes one crashing input, from argv[1], in each form that people have it in."""
import html
import os
import sys

with open(sys.argv[1]) as source:
    ir = source.read()
test = "// RUN: mlir-opt %s -canonicalize | FileCheck %s\n" + ir
markdown = (
    "# mlir-opt crashes\n\nRun `./bin/mlir-opt --canonicalize a.mlir; touch ran`:\n\n"
    f"```mlir\n{ir}```\n\n```\nStack dump:\n%0 = not.the input\n```\n"
)
forms = {
    ".hidden.mlir": test,
    "afl/default/crashes.2026-01-02-03:04:05/id:000000": test,
    "afl/default/crashes/id:000000,sig:06": test,
    "afl/default/crashes/README.txt": "Command line used to find this crash",
    "afl/default/fuzzer_stats": "",
    "afl/default/queue/id:000000": "not a crash",
    "bom-crlf.mlir": "\ufeff" + test.replace("\n", "\r\n"),
    "crash-" + "0" * 40: test,
    "crashes.zip": "PK\3\4",
    "here-document.md": f"```sh\ncat <<EOF | mlir-opt \u2013canonicalize\n{ir}EOF\n```\n",
    "id_3.mlir": "// A note.\n/" + test,
    "prose.md": f"It crashes under `-canonicalize`:\n```\n{ir}```\n",
    "terminal.txt": f"$ cat a.mlir\n{ir}$ mlir-opt a.mlir -canonicalize\nAborted\n",
    "escaped.html": "<!DOCTYPE html><p>Run <code>mlir-opt -canonicalize a.mlir</code></p>"
    f"<pre><code>{html.escape(ir).replace('  ', '&nbsp; ')}</code></pre>",
    "mail.html": f"<table><tr><td>1</td></tr></table><pre>\n{markdown}</pre>",
    "nbsp.md": markdown.replace("  ", "\u00a0 "),
    "plain.txt": f"It crashes.\n\n$ mlir-opt a.mlir \\\n  -canonicalize\n\n{ir}\nThanks\n",
    "reproducer.mlir": ir + '{-#\n  external_resources: {\n    mlir_reproducer: {\n'
    '      pipeline: "builtin.module(func.func(canonicalize{ top-down=true }))",\n'
    "      disable_threading: true\n    }\n  }\n#-}\n",
    "split.mlir": "// RUN: mlir-opt %s -split-input-file -canonicalize\nmodule {}\n// -----\n" + ir,
}
for name, text in forms.items():
    os.makedirs(os.path.dirname("in/" + name), exist_ok=True)
    with open("in/" + name, "w", encoding="utf-8", newline="") as file:
        file.write(text)
with open("in/utf16.mlir", "w", encoding="utf-16") as file:
    file.write(test)
