"""Finding, or else installing, a Chromium for tests and benchmarks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright

from web.build.cache import locked

USUAL_PLACES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
]


def _installed(playwright: Playwright) -> str | None:
    places = [*map(os.path.expandvars, USUAL_PLACES), playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, places)), None)


def _install() -> None:
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(["apt-get", "install", "-qqy", "chromium"], env=unattended)
    if not shutil.which("chromium"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


def find_chromium(playwright: Playwright) -> str:
    """The program that FOURFOLD_BROWSER names, else one that is here, else a new one."""
    if chosen := os.environ.get("FOURFOLD_BROWSER"):
        if path := shutil.which(chosen):
            return path
        raise FileNotFoundError(f"FOURFOLD_BROWSER names {chosen}, which is not a program")
    with locked("browser"):
        if not _installed(playwright):
            _install()
    if path := _installed(playwright):
        return path
    raise FileNotFoundError("Install Chromium or Chrome, or set FOURFOLD_BROWSER to its path")


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=["--disable-gpu", "--disable-quic"]
    )
