"""A report in Chromium."""
import os
import shutil
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

# Each text of a finding that has this must show it as it is.
MARKUP = '</script><img src=x onerror="window.ran=1"><script>window.ran=1</script><!--{{index}}'


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage",
                 "window-size=1280,900", *(["no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument("--" + flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class PageTest(unittest.TestCase):
    """Each test starts on the report of `folder`, and fails if the page has an error."""

    folder = None

    @classmethod
    def setUpClass(cls):
        cls.page = cls.enterClassContext(start_chromium())

    def setUp(self):
        self.visit()

    def tearDown(self):
        self.assertEqual(self.page.get_log("browser"), [])
        self.assertFalse(self.all("img"))
        self.assertIsNone(self.run_script("window.ran"))
        self.assertEqual(self.run_script("performance.getEntriesByType('resource')"), [])

    def visit(self, view="", folder=None):
        self.page.get("about:blank")
        self.page.get(((folder or self.folder) / "report" / "index.html").as_uri() + view)

    def run_script(self, expression, *arguments):
        return self.page.execute_script("return " + expression, *arguments)

    def emulate(self, command, **parameters):
        self.page.execute_cdp_cmd("Emulation." + command, parameters)

    def one(self, selector):
        return self.page.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.page.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.run_script(
            "[...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector)

    def ids(self):
        return self.texts(".finding .id")

    def block(self, title):
        (text,) = self.texts(f'section[aria-label="{title}"] pre')
        return text

    def choose(self, menu, value):
        Select(self.one("#" + menu)).select_by_value(value)

    def press(self, *keys):
        webdriver.ActionChains(self.page).send_keys(*keys).perform()

    def wait_until(self, condition):
        WebDriverWait(self.page, 60, poll_frequency=0.05).until(lambda _: condition())
