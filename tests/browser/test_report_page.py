"""The report as a real Chromium lays it out."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from example_log import example_log
from playwright.sync_api import sync_playwright

MARKUP = "</bdi></style><script>document.title='ran'</script><img src=x onerror=alert(1)>"
AWKWARD = [
    {"ts": f"202{n % 7}-01-01T00:00:00Z", "type": kind, "lesson": f"{text}{n}", "session": f"s{n}", **fields}
    for n, text in enumerate([MARKUP, "W" * 500, "修改配置前先备份" * 40] * 30)
    for kind, fields in [
        ("lesson.recorded", {"title": text, "origin": "fix"}),
        ("lesson.baseline", {"trigger_count": 10**7, "successes": 10**6, "failures": 10**6 * (n % 3)}),
        ("lesson.shown", {"pause": True, "chars": 10**7}),
        ("lesson.outcome", {"success": False}),
    ]
]
LOGS = {"example": list(example_log()), "empty": [], "awkward": AWKWARD}

LEAST_CONTRAST = """() => {
  const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(c => ((c / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = e => (c => c == 'rgba(0, 0, 0, 0)' ? behind(e.parentElement) : c)(getComputedStyle(e).backgroundColor);
  return Math.min(...[...document.querySelectorAll('body *')]
    .filter(e => [...e.childNodes].some(node => node.nodeType == Node.TEXT_NODE && node.data.trim()))
    .map(e => light(getComputedStyle(e).color) / light(behind(e))).map(ratio => Math.max(ratio, 1 / ratio)));
}"""
SPILLING = """() => [...document.querySelectorAll('html, .card, .totals > div, td, th')]
  .filter(e => e.scrollWidth > e.clientWidth + 6).map(e => e.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert path, "these tests need chromium or google-chrome on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    home = tmp_path_factory.mktemp("reports")
    for name, events in LOGS.items():
        command, lines = [Path(sys.executable).with_name("scars"), "report"], "\n".join(map(json.dumps, events))
        page = subprocess.check_output(command, input=lines.encode(), cwd=home, env={"HOME": str(home)})
        (home / f"{name}.html").write_bytes(page)
    return {name: (home / f"{name}.html").as_uri() for name in LOGS}


@pytest.fixture
def visit(browser, reports):
    """Opens a report, and checks afterwards that it asked for nothing else and logged no complaint."""
    pages, noise = [], []

    def visit(name, width=1200, **options):
        pages.append(page := browser.new_page(viewport={"width": width, "height": 800}, offline=True, **options))
        page.on("request", lambda request: request.url == reports[name] or noise.append(request.url))
        page.on("console", lambda message: noise.append(message.text))
        page.goto(reports[name])
        return page

    yield visit
    for page in pages:
        page.close()
    assert noise == []


@pytest.mark.parametrize("name", LOGS)
@pytest.mark.parametrize("width", [320, 390, 861, 1400])
def test_nothing_spills_at_any_width(visit, name, width):
    page = visit(name, width)
    for summary in page.locator("summary").all():
        summary.click()
    assert page.evaluate(SPILLING) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize(("scheme", "dark"), [("light", False), ("dark", True)])
def test_text_is_readable_in_light_and_dark(visit, scheme, dark):
    page = visit("example", color_scheme=scheme)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128") is dark
    assert page.evaluate(LEAST_CONTRAST) >= 4.5


def test_it_works_without_scripts(visit):
    page = visit("example", java_script_enabled=False)
    assert page.locator("#lessons").get_by_text("修改配置前先备份，改完再验证").is_visible()
    assert not page.locator(".numbers").is_visible()
    page.get_by_text("The numbers").click()
    assert page.locator(".numbers").is_visible()


def test_bars_are_as_tall_as_their_numbers(visit):
    chart = (page := visit("example")).locator("#weeks .chart").last
    top, height = int(chart.locator(".axis span").first.inner_text()), chart.locator(".plot").bounding_box()["height"]
    heights = chart.locator(".plot div").evaluate_all("bars => bars.map(bar => bar.firstChild?.offsetHeight ?? 0)")
    pauses = list(map(int, page.locator(".numbers td:last-child").all_text_contents()))
    assert [round(bar / height * top) for bar in heights] == pauses
    assert sum(pauses) == sum(bool(event.get("pause")) for event in LOGS["example"])


def test_markup_in_a_title_is_shown_and_not_run(visit):
    page = visit("awkward")
    assert page.title() == "scars report"
    assert page.locator("script, img").count() == 0
    assert MARKUP in page.locator("#lessons bdi").all_text_contents()
