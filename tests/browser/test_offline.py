"""The page without its host, and across two releases."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from hosting import static_host
from user import User
from web.build.files import read_folder
from web.build.site import publish, release

STORED = """async () => {
    const store = await caches.open((await caches.keys())[0]);
    return (await store.keys()).map(({ url }) => url);
}"""
STORING_HAS_ENDED = """async () => {
    const busy = async () => (await navigator.locks.query()).held.some((l) => l.mode != "shared");
    while ((await busy()) || !navigator.serviceWorker.controller) {
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}"""

COUNT_REQUESTS_TO_PERSIST = """StorageManager.prototype.persist = async () => {
    sessionStorage.requests = Number(sessionStorage.requests ?? 0) + 1;
    return false;
}"""


class Host:
    """A copy of the site, which can be replaced or taken off the network."""

    def __init__(self, folder):
        self.folder, self.running = folder, ExitStack()
        self.url = self.running.enter_context(static_host(folder))

    def stop(self):
        self.running.close()

    def publish_next_release(self):
        [folder] = self.folder.glob("fourfold-*/")
        assets = read_folder(folder, without=["files.json"])
        assets["main.js"] += b"document.body.dataset.release = 'next';"
        template = (self.folder / "index.html").read_text().replace(folder.name, "%ASSETS%")
        service_worker = (self.folder / "fourfold-offline.js").read_bytes()
        publish(release(assets, service_worker, template.encode()), self.folder)

    def urls(self):
        files = set(self.folder.glob("*/*")) - set(self.folder.glob("*/files.json"))
        files -= set(self.folder.glob("*/prolog-*"))  # kept only once used
        return {self.url, *(self.url + path.relative_to(self.folder).as_posix() for path in files)}


@pytest.fixture
def host(built_site, tmp_path):
    host = Host(shutil.copytree(built_site, tmp_path / "site"))
    yield host
    host.stop()


@pytest.fixture
def user(visit, host):
    """Someone who has come once. The browser's ordinary cache is emptied, so it cannot help."""
    user = visit(host.url, service_workers="allow")
    settle(user)
    user.page.context.new_cdp_session(user.page).send("Network.clearBrowserCache")
    return user


def settle(user):
    user.wait()
    user.page.evaluate(STORING_HAS_ENDED)


def go(user, url):
    user.page.goto("about:blank")
    user.page.goto(url)
    settle(user)


def is_on_next_release(user):
    return user.page.locator("body").get_attribute("data-release") == "next"


def color_the_states(user):
    user.tab("Map")
    user.choose("Map to color", "us-states")
    assert "us-states" in user.download("Save").decode()


def test_one_visit_is_enough_to_work_offline(user, host):
    answer = user.status
    expect(user.page.get_by_text("Works offline too.")).to_be_visible()
    host.stop()
    go(user, host.url + "index.html?from=a-bookmark")
    assert user.status == answer
    color_the_states(user)


def test_the_panel_says_why_the_page_will_not_work_offline(visit, host):
    next(host.folder.glob("*/states-10m.json")).write_text("Sign in to this network")
    user = visit(host.url, service_workers="allow")
    line = user.page.get_by_text("offline")
    expect(line).to_contain_text("Not saved for offline use. The file states-10m.json")
    expect(line).to_be_visible()
    assert "square" in user.status


@pytest.mark.firefox
def test_persistent_storage_is_asked_for_once_at_the_first_edit(visit):
    def requests():
        return user.page.evaluate("Number(sessionStorage.requests ?? 0)")

    user = visit()
    user.page.add_init_script(COUNT_REQUESTS_TO_PERSIST)
    user.page.reload()
    user.tab("Map")
    user.tab("Empty square")
    assert requests() == 0
    for side in (7, 8):
        user.type("Side k", side)
        assert requests() == 1
    user.page.reload()
    user.wait()
    user.type("Side k", 9)
    assert (user.scene()["k"], requests()) == (9, 1)


def test_only_the_sites_own_files_are_stored(user, host):
    (host.folder / "notes.html").write_text("My notes")
    user.page.goto(host.url + "notes.html")
    assert user.page.inner_text("body") == "My notes"
    assert set(user.page.evaluate(STORED)) == host.urls()


def test_a_new_release_replaces_the_old_once_its_tabs_have_closed(user, host):
    old_files = host.urls()
    host.publish_next_release()
    newcomer = User(user.page.context.new_page())
    go(newcomer, host.url)
    assert is_on_next_release(newcomer)
    assert set(newcomer.page.evaluate(STORED)) == old_files | host.urls()

    color_the_states(user)  # The host no longer has this tab's map.
    assert not is_on_next_release(user)

    user.page.close()
    go(newcomer, host.url)
    assert set(newcomer.page.evaluate(STORED)) == host.urls()
    host.stop()
    go(newcomer, host.url)
    assert is_on_next_release(newcomer)


def test_a_release_that_arrives_damaged_leaves_the_old_one_whole(user, host):
    host.publish_next_release()
    next(host.folder.glob("*/states-10m.json")).write_text("Sign in to this network")
    go(user, host.url)
    assert is_on_next_release(user)
    host.stop()
    go(user, host.url)
    assert not is_on_next_release(user)
    color_the_states(user)
