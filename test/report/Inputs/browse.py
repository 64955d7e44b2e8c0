"""browse.py CASE FOLDER: triages a case, and follows its finding to the page in Chromium."""
import pathlib
import subprocess
import sys
import unittest

from browser import MARKUP, PageTest


class RealFinding(PageTest):
    def test_has_all_its_texts(self):
        (finding,) = self.folder.glob("findings/[0-9a-f]*")
        self.one(".finding").click()
        self.assertIn(MARKUP, self.block("Reproducer"))
        self.assertEqual(self.block("Reproducer"), (finding / "original.mlir").read_text())
        self.assertEqual(self.block("Command"), "planted-opt original.mlir -canonicalize")
        self.assertIn("EqualOp::fold", self.block("Stack"))
        self.assertIn("|", self.block("Source"))
        self.assertEqual(self.texts("#report pre"), [(finding / "report.md").read_text()])


case, PageTest.folder = (pathlib.Path(word).resolve() for word in sys.argv[1:])
marked = PageTest.folder.with_suffix(".mlir")
marked.write_text(f"{case.read_text()}// {MARKUP}\n")
# Reduction would drop the comment.
subprocess.run(["planted-mlirfuzz", "triage", marked, "--pipeline=canonicalize", "--no-reduce",
                "--out", PageTest.folder], check=True)
unittest.main(argv=sys.argv[:1], defaultTest="RealFinding")
