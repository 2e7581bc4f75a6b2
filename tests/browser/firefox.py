"""The installed Firefox, under Playwright, so that one test serves both browsers.

Playwright speaks WebDriver BiDi to it, in which it has no touch. So a phone is a Firefox of its
own, where relay.ts makes a finger of the mouse.
"""

import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Playwright

from web.build.javascript import node_scripts
from web.build.tools import node_tool

PROGRAMS = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
FIREFOX = next(filter(None, map(shutil.which, PROGRAMS)), None)

PREFERENCES = {
    "dom.events.testing.asyncClipboard": True,
    # A new page joins a running process, since starting one is slow.
    "dom.ipc.processCount": 1,
    "dom.ipc.processCount.webIsolated": 1,
    "dom.ipc.processPrelaunch.enabled": False,
}
COARSE = 1
TOUCH_SCREEN = {
    "dom.w3c_touch_events.enabled": 1,
    "ui.primaryPointerCapabilities": COARSE,
    "ui.allPointerCapabilities": COARSE,
    "ui.useOverlayScrollbars": 1,
}


@contextmanager
def launch_firefox(playwright: Playwright, touch: bool) -> Iterator[Browser]:
    with node_scripts([Path(__file__).with_name("relay.ts")]) as [relay]:
        command = map(str, (node_tool("node"), relay, FIREFOX, "touch" if touch else "mouse"))
        program = relay.with_name("firefox")
        program.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        program.chmod(0o755)
        with playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=program,
            firefox_user_prefs=PREFERENCES | (TOUCH_SCREEN if touch else {}),
        ) as browser:
            yield browser
