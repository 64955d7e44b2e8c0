"""Uses the reports that make_folders.py has made in the current folder."""
import pathlib
import re
import subprocess
import unittest
import urllib.parse

from selenium.webdriver.common.keys import Keys

from browser import MARKUP, PageTest

HERE = pathlib.Path.cwd()
PageTest.folder = HERE / "many"
GROUP = [f"{number:012}" for number in range(200, 205)]


def id_of(number):
    return f"{number:012}"


def file_of(number, name):
    return PageTest.folder / "findings" / id_of(number) / name


class Filters(PageTest):
    def assert_as_list(self, *filters):
        words = [f"--{facet}={value}" for facet, value in filters]
        listed = subprocess.check_output(["planted-mlirfuzz", "list", self.folder, *words],
                                         text=True)
        ids = re.findall(r"^ *\d+ (\d{12}) ", listed, re.M)
        self.assertTrue(ids)
        self.assertEqual(self.ids(), ids[:100])
        self.assertEqual(self.one("#count").text, listed.splitlines()[-1])

    def test_agree_with_list(self):
        self.assert_as_list()
        for facet, value in [("pass", "pass-0"), ("dialect", "tosa"), ("kind", "signal"),
                             ("validity", "invalid"), ("status", "ignored"), ("main", "live"),
                             ("library", "Part1"), ("pile", "test-only")]:
            with self.subTest(facet):
                self.choose(facet, value)
                self.assert_as_list((facet, value))
                self.one("#clear").click()
        self.one("#file").send_keys("File1")
        self.assert_as_list(("file", "File1"))
        self.assertNotIn(id_of(12), self.ids())

    def test_owners_count_bugs_and_filter(self):
        chosen = [("pass", "pass-1"), ("pass", "pass-0"), ("dialect", "tosa")]
        self.one('[id="more:pass"]').click()
        self.assertEqual(self.texts('[id="pass:pass-0"] .number'), ["13"])
        for count, (facet, value) in enumerate(chosen, 1):
            self.one(f'[id="{facet}:{value}"]').click()
            self.assert_as_list(*chosen[:count])
        self.assertEqual(self.texts("#pass :checked"), ["pass-1, pass-0"])
        self.assertEqual(len(self.all(".owner[aria-pressed=true]")), 3)
        self.one('[id="dialect:tosa"]').click()
        self.assert_as_list(*chosen[:2])

    def test_piles(self):
        self.assertEqual(self.texts("#piles button"), ["+1 that are in MLIR's test code"])
        self.one("#piles button").click()
        self.assertEqual(self.ids(), [id_of(308)])
        self.visit("#pass=pass-8")
        self.assertIn(id_of(308), self.ids())

    def test_search(self):
        for words, number in [(f" {id_of(77)} ", 77), ("RESIZE tosa", 304), ('"number 77 "', 77),
                              ("#0 deep::inner lib/Deep.cpp:12", 305), ("unranked", 304),
                              ("OpCapability", 307), (id_of(203), 203)]:
            with self.subTest(words):
                self.one("#search").send_keys(words)
                self.assertEqual(self.ids(), [id_of(number)])
            self.one("#clear").click()
        self.one("#search").send_keys("unreachable")
        self.assertEqual(set(self.texts(".finding .kind")), {"unreachable"})

    def test_a_search_tells_of_closed_findings(self):
        self.one("#search").send_keys(id_of(301))
        self.assertEqual(self.ids(), [])
        self.one("#any-status").click()
        self.assertEqual(self.ids(), [id_of(301)])

    def test_the_address_has_the_view(self):
        def state():
            return (self.ids(), self.texts("select :checked"), self.texts(".detail dd"),
                    self.texts("[aria-sort]"), self.one("#search").get_property("value"))

        states = [state()]
        for step in [lambda: self.choose("dialect", "tosa"),
                     lambda: self.one("#search").send_keys("number 20"),
                     lambda: self.one("th.hits button").click(),
                     lambda: self.one(".alike").click(),
                     lambda: self.one(".member").click(),
                     lambda: self.choose("status", "")]:
            step()
            self.assertNotEqual(state(), states[-1])
            states.append(state())
        self.page.refresh()
        while states:
            self.wait_until(lambda: state() == states[-1])
            states.pop()
            self.page.back()

    def test_links(self):
        for number in [301, 204, 302, 308]:
            self.visit("#open=" + id_of(number))
            self.assertEqual(self.texts(".finding[aria-expanded=true] .id"), [id_of(number)])
        self.visit("#open=gone&sort=constructor&page=-3&kind=" + urllib.parse.quote(MARKUP))
        self.assertIn("has no finding gone", self.one("#notice").text)
        self.assertEqual(self.texts("#kind :checked"), [MARKUP])

    def test_no_findings(self):
        self.visit(folder=HERE / "empty")
        self.assertEqual(self.one("#notice").text, "There are no findings.")
        self.one("#campaign summary").click()
        self.wait_until(lambda: "No campaign" in self.one("#plots").text)


class Table(PageTest):
    def test_pages(self):
        first = self.ids()
        self.one("#next").click()
        self.assertEqual((len(first), len({*first, *self.ids()})), (100, 128))
        self.assertEqual(self.one("#position").text, "101 to 128 of 128")

    def test_sorts_by_the_hits_of_a_group(self):
        self.one("th.hits button").click()
        self.assertEqual(self.texts(".finding .hits")[:2], ["500", "129"])
        self.one("th.hits button").click()
        self.assertEqual(self.texts(".finding .hits")[0], "1")

    def test_those_alike_stay_under_a_filter(self):
        self.choose("pass", "pass-0")
        self.assertEqual(self.one(".alike").text, "+4 alike")
        self.one(".alike").click()
        self.one(".member").click()
        self.choose("dialect", "tosa")
        self.assertLessEqual(set(GROUP), set(self.ids()))
        self.assertEqual(len(self.all(".detail")), 1)
        self.one(".alike").click()
        self.assertFalse(self.all(".member, .detail"))
        self.one("#every").click()
        self.assertEqual(len(self.all(".member")), 4)

    def test_shows_the_place_and_the_trigger(self):
        self.choose("pass", "cse")
        self.assertEqual(self.texts(".place"), ["File1.cpp:1304"])
        self.assertEqual(self.texts(".trigger"), ["needs an unranked type"])

    def test_keys(self):
        def focused():
            return self.page.switch_to.active_element

        ids = self.ids()
        self.press("jj", Keys.DOWN, "k", Keys.ENTER)
        self.assertEqual(focused().get_attribute("id"), "finding:" + ids[1])
        self.assertEqual(focused().get_attribute("aria-expanded"), "true")
        self.press("c")
        self.wait_until(lambda: focused().text == "Copied")
        self.press(Keys.ESCAPE)
        self.assertEqual(focused().get_attribute("aria-expanded"), "false")
        self.press("j" * 99)
        self.assertEqual(self.one("#position").text, "101 to 128 of 128")
        for _ in range(20):
            self.press("k")
            self.assertGreaterEqual(*self.run_script(
                "[document.activeElement.getBoundingClientRect().top,"
                " document.querySelector('thead').getBoundingClientRect().bottom]"))
        self.assertEqual(focused().get_attribute("id"), "finding:" + ids[80])
        self.press("/f200", Keys.ENTER, "a")
        self.assertEqual(sorted(self.ids()), GROUP)

    def test_narrow_windows(self):
        self.addCleanup(self.emulate, "clearDeviceMetricsOverride")
        self.visit("#open=" + id_of(306))
        for width in [360, 820, 1020]:
            self.emulate("setDeviceMetricsOverride", width=width, height=800,
                         deviceScaleFactor=1, mobile=False)
            self.assertGreater(self.one("td.title").size["width"], 240)
            self.assertLessEqual(self.run_script("document.documentElement.scrollWidth"), width)

    def test_light_and_dark(self):
        self.addCleanup(self.emulate, "setEmulatedMedia")
        for scheme, ink in [("dark", "255, 255, 255"), ("light", "0, 0, 0")]:
            self.emulate("setEmulatedMedia",
                         features=[{"name": "prefers-color-scheme", "value": scheme}])
            self.assertIn(ink, self.one("button.title").value_of_css_property("color"))


class Details(PageTest):
    def open(self, number):
        self.visit("#open=" + id_of(number))

    def copy_report(self, outcome):
        self.one("#copy-report").click()
        self.wait_until(lambda: self.one("#copy-report").text == outcome)

    def test_copies_the_report(self):
        for number, set_up in [(200, "0"), (11, "delete Navigator.prototype.clipboard")]:
            self.open(number)
            self.run_script(set_up)
            self.copy_report("Copied")
            self.run_script("document.body.append(document.createElement('textarea'))")
            self.one("textarea").send_keys(Keys.CONTROL, "v")
            self.assertEqual(self.one("textarea").get_property("value"),
                             file_of(number, "report.md").read_text())

    def test_selects_what_it_cannot_copy(self):
        self.open(11)
        self.run_script("delete Navigator.prototype.clipboard, document.execCommand = () => false")
        self.copy_report("Selected: press Ctrl+C")
        self.assertIn("## Expected behavior", self.run_script("String(getSelection())"))

    def test_saves_a_binary_case(self):
        self.page.execute_cdp_cmd("Browser.setDownloadBehavior",
                                  {"behavior": "allow", "downloadPath": str(HERE)})
        self.open(307)
        self.assertRegex(self.block("Reproducer"), "^ *OpCapability Shader")
        self.one("[aria-label=Reproducer] .save").click()
        saved, stored = HERE / "original.spv", file_of(307, "original.spv")
        self.wait_until(lambda: saved.exists() and saved.read_bytes() == stored.read_bytes())

    def test_only_web_addresses_are_links(self):
        self.open(300)
        self.assertEqual(self.one("dd a").get_attribute("href"), "https://example.org/issues/1")
        self.assertIn(MARKUP, self.texts("dd"))
        self.open(301)
        self.assertIn("javascript:window.ran=1", self.texts("dd"))
        self.assertFalse(self.all("dd a"))

    def test_says_what_the_command_needs(self):
        self.open(309)
        self.assertIn("assertions", self.one("[aria-label=Command] .callout").text)

    def test_wrong_code(self):
        self.open(306)
        for title, marks in [("Right", ["2"]), ("Wrong", ["7"]),
                             ("Before the pass", ["%0 = first\n"]),
                             ("After the pass", ["%0 = other\n", "%1 = more\n"])]:
            self.assertEqual(self.texts(f'[aria-label="{title}"] mark'), marks)
        self.assertIn("Arguments: %arg0 = [0, 0, 0]", self.block("Call"))
        self.assertRegex("".join(self.texts(".callout")), "is disputed.*mlir-runner prints 2")

    def test_verdicts_of_a_patch(self):
        self.assertFalse(self.one("#verdicts").is_displayed())
        self.visit(folder=HERE / "patch")
        self.assertEqual(self.texts("#verdicts button"), ["1 introduced", "1 fixed", "2 old"])
        for state, number in [("fixed", 3), ("introduced", 2)]:
            self.visit(folder=HERE / "patch")
            self.one(f'[id="baseline:{state}"]').click()
            self.assertEqual(self.ids(), [id_of(number)])
        self.one(".finding").click()
        self.assertIn("Without the change: runs without a fault", self.one(".callout.bad").text)


class Campaign(PageTest):
    def setUp(self):
        super().setUp()
        self.one("#campaign summary").click()
        self.wait_until(lambda: self.all("#plots svg"))

    def test_plots(self):
        plots = self.all("#plots svg")
        self.assertEqual(len(plots), 3)
        self.assertEqual(plots[0].get_attribute("aria-label"), "100 findings in 10 s")
        self.assertEqual(len(self.one("polyline").get_attribute("points").split()), 10)

    def test_what_has_a_finding_was_reached(self):
        self.choose("level", "ops")
        self.one("#place").send_keys("arith.cmp")
        self.assertEqual(self.texts("#places td"), ["arith.cmpf", "0 kept inputs, 1 finding",
                                                    "arith.cmpi", "1 kept input"])
        self.one("#place").clear()
        self.one("#never").click()
        for level, missed, reached in [("ops", "arith.subi", "arith.cmpf"),
                                       ("passes", "symbol-dce", "cse")]:
            self.choose("level", level)
            self.assertIn(missed, self.texts("#places td"))
            self.assertNotIn(reached, self.texts("#places td"))

    def test_names_what_is_not_measured(self):
        self.assertRegex(self.texts("#unmeasured")[0], "not instrumented.*MLIR")


if __name__ == "__main__":
    unittest.main()
