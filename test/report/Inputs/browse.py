"""browse.py CASE FOLDER: makes 1,000 findings of a case and uses their report in Chromium."""
import json
import os
import pathlib
import shutil
import subprocess
import sys

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

MARKUP = '</script><img src=x onerror="window.ran=1"><script>window.ran=1</script><!--'

case, folder = (pathlib.Path(word).resolve() for word in sys.argv[1:])
# Reduction would drop the comment.
marked = folder.with_suffix(".mlir")
marked.write_text(f"{case.read_text()}// {MARKUP}\n")
subprocess.run(["planted-mlirfuzz", "triage", marked, "--pipeline=canonicalize", "--no-reduce",
                "--out", folder], check=True)
(model,) = folder.glob("findings/[0-9a-f]*")
for number in range(999):
    copy = shutil.copytree(model, model.with_name(f"{number:012}"))
    finding = json.loads((copy / "finding.json").read_text())
    finding.update(
        title=f"number {number} {MARKUP}", line=number + 1000, hits=number,
        function=f"f{number}", culprit=f"f{number}", kind=["signal", "hang", "leak"][number % 3],
        dialect=["tosa", MARKUP][number % 2], status="ignored" if number == 5 else "new",
    )
    finding["pass"] = f"pass-{number % 10}"
    (copy / "finding.json").write_text(json.dumps(finding))
history = [{"seconds": n, "findings": n * n, "edges": n, "inputs": n} for n in range(1, 11)]
(folder / "history.json").write_text(json.dumps(history))
(folder / "corpus" / "passes").mkdir(parents=True)
shutil.copy(model / "original.mlir", folder / "corpus" / "passes")
subprocess.run(["planted-mlirfuzz", "report", folder], check=True)

options = webdriver.ChromeOptions()
options.binary_location = shutil.which("chromium")
for flag in ["headless", "disable-gpu", "no-first-run", "disable-background-networking",
             "disable-component-update", "disable-sync", "disable-dev-shm-usage",
             "window-size=1280,900", *(["no-sandbox"] if os.geteuid() == 0 else [])]:
    options.add_argument("--" + flag)

with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as page:
    page.get((folder / "report" / "index.html").as_uri())

    def rows():
        return page.find_elements(By.CSS_SELECTOR, "tr.finding")

    def choose(key, value):
        Select(page.find_element(By.ID, key)).select_by_value(value)

    assert len(rows()) == 1000, len(rows())
    for key, value, count in [("kind", "hang", 333), ("dialect", "tosa", 500),
                              ("pass", "pass-9", 99), ("status", "ignored", 1)]:
        choose(key, value)
        assert len(rows()) == count, (key, len(rows()))
        choose(key, "")

    for _ in range(2):
        page.find_element(By.CSS_SELECTOR, "th[data-key=hits] button").click()
    assert f"number 998 {MARKUP}" in rows()[0].text, rows()[0].text

    page.find_element(By.ID, "search").send_keys("number 77 ")
    (row,) = rows()
    row.click()
    reproducer, command, _, stack = [pre.text for pre in page.find_elements(By.TAG_NAME, "pre")]
    assert "planted.equal" in reproducer and MARKUP in reproducer, reproducer
    assert command == "planted-opt original.mlir -canonicalize", command
    assert "EqualOp::fold" in stack, stack

    button = page.find_elements(By.CLASS_NAME, "copy")[1]
    button.click()
    WebDriverWait(page, 30).until(lambda _: button.text == "Copied")
    assert page.execute_script("return getSelection().toString()").strip() == command

    plots = page.find_elements(By.CSS_SELECTOR, "#plots svg")
    assert plots[0].get_attribute("aria-label") == "100 findings in 10 s" and len(plots) == 3
    assert len(plots[0].find_element(By.TAG_NAME, "polyline").get_attribute("points").split()) == 10
    page.find_element(By.TAG_NAME, "summary").click()
    choose("level", "ops")
    page.find_element(By.ID, "place").send_keys("arith.cmp")
    places = page.find_element(By.ID, "places")
    assert "arith.cmpi 1 inputs" in places.text, places.text
    page.find_element(By.ID, "never").click()
    assert places.text == "arith.cmpf 0 inputs of the corpus", places.text

    assert not page.find_elements(By.TAG_NAME, "img")
    assert page.execute_script("return window.ran") is None
    assert page.execute_script("return performance.getEntriesByType('resource').length") == 0
