"""Draw docs/report.png from a report: python tests/example_log.py | scars report | python tests/browser/picture.py"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1120, "height": 800})
    page.set_content(sys.stdin.buffer.read().decode())
    lessons = page.locator("#lessons").bounding_box()
    clip = {"x": 0, "y": 0, "width": 1120, "height": lessons["y"] + lessons["height"] + 15}
    page.screenshot(path=Path(__file__).parents[2] / "docs/report.png", full_page=True, clip=clip)
