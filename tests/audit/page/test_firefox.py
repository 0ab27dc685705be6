"""A curator's round in Firefox, which Playwright drives only in a build of its own."""

import shutil

import pytest
from examples import row
from reviewing import ROWS, read_table, run_audit

pytestmark = pytest.mark.optional


@pytest.fixture
def firefox(tmp_path):
    webdriver = pytest.importorskip("selenium.webdriver")
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("needs Firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        faults = []
        browser.script.add_javascript_error_handler(faults.append)
        browser.script.add_console_message_handler(faults.append)
        browser.implicitly_wait(20)
        browser.set_window_size(1366, 768)
        yield browser
        assert browser.execute_script("return performance.getEntriesByType('resource')") == []
        assert faults == []


def test_search_decide_reload_save_and_load(firefox, tmp_path):
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.support.wait import WebDriverWait

    def find(selector):
        return firefox.find_element("css selector", selector)

    def wait_for(selector, text):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        WebDriverWait(firefox, 20).until(lambda _: text in firefox.execute_script(script, selector))

    markup = "</script><img src=x onerror=console.log(1)>"
    rows = [*ROWS, row("x", 4, symbol=markup)]
    firefox.get((run_audit(tmp_path, rows=rows) / "review.html").as_uri())
    wait_for(".card.error b", "2")
    for typed, tally in {"YNL250W": "5 annotations", "IDA": "4 annotations", markup: "1 annotation"}.items():
        find("#search").send_keys(typed, Keys.ENTER)
        wait_for("#tally", tally)
    assert find("#title").text == f"{markup} term 4"
    assert find(".evidence .outward").get_attribute("href") == "https://pubmed.ncbi.nlm.nih.gov/1/"
    ActionChains(firefox).send_keys("nno assay", Keys.ENTER, "w").perform()
    firefox.back()
    wait_for("#tally", "4 annotations")
    firefox.refresh()
    wait_for("#unsaved", "1")
    find("#save").click()
    saved = tmp_path / "decisions-human.tsv"
    WebDriverWait(firefox, 20).until(lambda _: saved.exists() and saved.stat().st_size)

    firefox.execute_script("localStorage.clear()")
    firefox.refresh()
    wait_for("#tally", "4 annotations")
    find("#load").send_keys(str(saved))
    wait_for("dialog", "changed 1 decision")
    review = read_table(run_audit(tmp_path, rows=rows) / "review.tsv")
    assert review["symbol"][review["decision"] == "wrong"].tolist() == [markup]
