"""Opening files in the page, which fetches chardet only then."""

import shutil

from hosting import static_host
from test_offline import go, settle

TREES = "name;x;y\nChêne;10;20\nFrêne;30;40\n"


def notes(user):
    return user.page.locator(".notes").inner_text()


def test_chardet_is_fetched_once_and_not_for_a_link(visit):
    user = visit(visit().link(), cold=True, wait=False)
    # With no list of files there is no offline copy, which would fetch chardet too.
    user.page.context.route("**/files.json", lambda route: route.abort())
    fetched = []
    user.page.context.on("request", lambda request: fetched.append(request.url.split("/")[-1]))
    user.wait()
    assert "chardet.bin" not in fetched

    user.open("trees.csv", TREES.encode("cp1252"))
    assert notes(user).count("Windows-1252") == 1
    user.open("trees.csv", TREES.encode("utf-16"))
    assert "Read 2 points" in notes(user)
    assert "Windows-1252" not in notes(user)
    assert fetched.count("chardet.bin") == 1


def test_the_first_file_opens_offline(visit, built_site, tmp_path):
    with static_host(shutil.copytree(built_site, tmp_path / "site")) as url:
        user = visit(url, service_workers="allow")
        settle(user)
        user.page.context.new_cdp_session(user.page).send("Network.clearBrowserCache")
    go(user, url)
    user.open("trees.csv", TREES.encode("cp1252"))
    assert "Read 2 points" in notes(user)


def test_a_table_of_conflicts_opens_as_a_graph(visit):
    user = visit()
    user.tab("Map")
    user.open("exams.csv", "source;target\nart;math\nmath;Français\n".encode("cp1252"))
    assert "3 nodes" in user.status
    assert "exams.csv is not valid UTF-8" in notes(user)
