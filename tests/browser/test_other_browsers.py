"""The main flows in Firefox and WebKit, as Debian builds them. Playwright drives only its own builds of those."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from support import EXAMPLES

pytestmark = pytest.mark.slow


def needed(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"not on PATH: {', '.join(missing)}")
    return map(shutil.which, programs)


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location, driver = needed("firefox-esr", "geckodriver")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit(held):
    screen, driver = needed("Xvfb", "WebKitWebDriver")
    server = held.enter_context(
        subprocess.Popen([screen, "-displayfd", "1"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    )
    held.callback(server.terminate)
    environment = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}"}
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(driver, env=environment))


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_triage_search_and_the_reading_list(site, launch):
    def find(selector, text=""):
        def shown(_):
            return next(
                (
                    each
                    for each in browser.find_elements("css selector", selector)
                    if text in each.text and each.is_displayed()
                ),
                None,
            )

        return WebDriverWait(browser, 30, 0.1, [StaleElementReferenceException]).until(
            shown, f"no {selector} with '{text}'"
        )

    with ExitStack() as held:
        browser = held.enter_context(launch(held))
        browser.get(site)
        find("[name=words]").send_keys("DragonCache: weather", webdriver.Keys.ENTER)
        find(".pd-card:focus", "DragonCache").send_keys("xo")
        find(".pd-card:focus details p", "forget the weather")
        find("[type=search]").send_keys("octopus towels")
        find(".pd-found mark", "towel")
        find(".pd-found li > a", "Corner").click()
        find("h1", "Corner")
        browser.get(site + "similar/")
        find("#pd-search-here [type=search]").send_keys(EXAMPLES[36][:250])
        find(".pd-found li", "Ember")
        find(".pd-compare-link").click()
        find(".pd-compare td", "Ember")
        browser.get(site + "reading-list/")
        find("#pd-list li", "DragonCache")
