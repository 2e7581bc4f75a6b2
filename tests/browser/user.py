"""A person at the page: real pointer events in, canvas pixels and sentences out."""

import base64
import json
import time
from pathlib import Path

import numpy as np

from fourfold.formats.palettes import fills
from patience import python_ms, step_ms

FILLS = [tuple(bytes.fromhex(fill[1:])) for fill in fills(7)]
PAPER = (255, 254, 251)
TABS = ("Empty square", "Map", "Polyominoes", "Tiling")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
READ_PIXELS = """() => {
    const stage = document.getElementById("stage");
    const copy = new OffscreenCanvas(stage.width, stage.height).getContext("2d");
    copy.drawImage(stage, 0, 0);
    const bytes = copy.getImageData(0, 0, stage.width, stage.height).data;
    let text = "";
    for (let i = 0; i < bytes.length; i += 8192) {
        text += String.fromCharCode.apply(null, bytes.subarray(i, i + 8192));
    }
    return [stage.width, btoa(text)];
}"""
CATCH_DOWNLOAD = """(patience) => {
    window.caught = new Promise((resolve, reject) => {
        const reader = new FileReader();
        reader.onload = () => resolve(reader.result);
        const create = URL.createObjectURL;
        URL.createObjectURL = (blob) => {
            if (blob.type === "application/octet-stream") {
                URL.createObjectURL = create;
                reader.readAsDataURL(blob);
            }
            return create(blob);
        };
        HTMLAnchorElement.prototype.click = () => {};
        setTimeout(reject, patience, new Error("Nothing was downloaded."));
    });
    caught.catch(() => {});
}"""

CHOOSE_FILE = """([name, data]) => {
    HTMLInputElement.prototype.click = function () {
        delete HTMLInputElement.prototype.click;
        const chosen = new DataTransfer();
        chosen.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
        this.files = chosen.files;
        this.dispatchEvent(new Event("change"));
    };
}"""


class User:
    def __init__(self, page):
        self.page = page
        self.window = (0, 0, 500, 500)

    def wait(self):
        """Until the page is ready. One that has failed gets only a step's time to recover."""
        settled = self.page.locator("body[data-state=ready], body[data-state=error]")
        if settled.get_attribute("data-state", timeout=python_ms()) == "error":
            self.page.locator("body[data-state=ready]").wait_for(state="attached")

    @property
    def status(self):
        self.wait()
        return self.page.get_by_role("status").inner_text()

    @property
    def alert(self):
        return self.page.get_by_role("alert").inner_text()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        self.wait()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        self.wait()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def fill(self, label, value):
        if self.in_firefox:  # There Playwright's own `fill` adds to what a number field holds.
            self.field(label).press("ControlOrMeta+a")
            self.page.keyboard.type(str(value))
        else:
            self.field(label).fill(str(value))

    def type(self, label, value):
        self.fill(label, value)
        self.field(label).press("Enter")
        self.wait()

    def choose(self, label, option):
        self.field(label).select_option(option)
        self.wait()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()

    def open(self, name, content):
        data = content if isinstance(content, bytes) else content.encode()
        if self.in_firefox:  # It does not always tell Playwright of a file chooser.
            self.page.evaluate(CHOOSE_FILE, [name, base64.b64encode(data).decode()])
            self.button("Open").click()
        else:
            with self.page.expect_file_chooser() as chooser:
                self.button("Open").click()
            chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})
        self.wait()

    @property
    def in_firefox(self):
        return self.page.context.browser.browser_type.name == "firefox"

    def download(self, button):
        if self.in_firefox:  # It tells Playwright of no download, so the file is caught on its way.
            self.page.evaluate(CATCH_DOWNLOAD, step_ms())
            self.button(button).click()
            return base64.b64decode(self.page.evaluate("caught").partition(",")[2])
        with self.page.expect_download() as download:
            self.button(button).click()
        return Path(download.value.path()).read_bytes()

    def scene(self):
        return json.loads(self.download("Save"))

    def link(self):
        self.press("Copy link")
        self.page.get_by_text("Link copied").wait_for()
        return self.page.evaluate("navigator.clipboard.readText()")

    def on_stage(self, x, y):
        """Where a spot of the window is on the stage, while the window is fitted."""
        box, (x0, y0, x1, y1) = self.page.locator("#stage").bounding_box(), self.window
        margin = 0.06 * min(box["width"], box["height"])
        scale = min((box["width"] - margin) / (x1 - x0), (box["height"] - margin) / (y1 - y0))
        across, down = (x - (x0 + x1) / 2) * scale, (y - (y0 + y1) / 2) * scale
        return box["width"] / 2 + across, box["height"] / 2 + down

    def on_page(self, x, y):
        box, (left, top) = self.page.locator("#stage").bounding_box(), self.on_stage(x, y)
        return box["x"] + left, box["y"] + top

    def click(self, x, y, **options):
        self.page.mouse.click(*self.on_page(x, y), **options)
        self.wait()

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.on_page(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_page(*end), steps=8)
        if release:
            self.page.mouse.up()
        self.wait()

    def tap(self, x, y):
        self.touch([self.on_page(x, y)])

    def swipe(self, start, end, rest=0):
        """A finger lands, rests for so many seconds, and slides."""
        self.touch(np.linspace(self.on_page(*start), self.on_page(*end), 7).tolist(), rest)

    def tap_button(self, name):
        self.tap_on(self.button(name))

    def tap_on(self, control):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.touch([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])

    def touch(self, path, rest=0):
        """One finger, along spots of the page. On Firefox's phone the mouse is that finger."""
        page = self.page
        if self.in_firefox:
            page.mouse.move(*path[0])
            page.mouse.down()
            time.sleep(rest)
            for spot in path[1:]:
                page.mouse.move(*spot)
            page.mouse.up()
        else:
            session, start = page.context.new_cdp_session(page), time.time()
            kinds = ["touchStart", *["touchMove"] * (len(path) - 1), "touchEnd"]
            for i, (kind, spot) in enumerate(zip(kinds, [*path, None], strict=True)):
                points = [{"x": spot[0], "y": spot[1]}] if spot else []
                when = start + (i and rest + 0.05 * i)  # However busy the machine is.
                time.sleep(max(0, when - time.time()))
                event = {"type": kind, "touchPoints": points, "timestamp": when}
                session.send("Input.dispatchTouchEvent", event)
        self.wait()

    def hold(self, key, times):
        """A key stays down while it repeats."""
        for _ in range(times):
            self.page.keyboard.down(key)
        self.page.keyboard.up(key)
        self.wait()

    def paste(self, text):
        """Wherever the cursor is."""
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("ControlOrMeta+v")
        self.wait()

    def pixels(self, hover=False):
        """The stage as rows of RGB. The pointer is first taken off it, unless `hover`."""
        if not hover:
            self.page.mouse.move(0, 0)
        self.wait()
        self.page.evaluate("new Promise(requestAnimationFrame)")
        width, data = self.page.evaluate(READ_PIXELS)
        rgba = np.frombuffer(base64.b64decode(data), dtype=np.uint8).reshape(-1, width, 4)
        return rgba[:, :, :3].astype(int)

    def color_at(self, x, y, hover=False):
        left, top = self.on_stage(x, y)
        return tuple(self.pixels(hover)[int(top), int(left)].tolist())


def difference(one, other):
    """The share of pixels that plainly differ."""
    return float((np.abs(one - other).max(axis=2) > 40).mean())


def fills_in(pixels):
    """The palette colors that cover some part of the stage."""
    return [i for i, fill in enumerate(FILLS) if (pixels == fill).all(axis=2).sum() > 200]
