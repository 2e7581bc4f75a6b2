"""What a link leaves out stays in the page, and the page reads every code page."""

import base64
import io
import json
import zipfile
import zlib

import shapefile

from user import User

FULL_STORAGE = "() => { IDBObjectStore.prototype.put = () => { throw new Error('full') } }"


def plots(names, encoding="utf-8", language=0):
    """A zipped shapefile of squares in a row, each with a phone number."""
    files = {ending: io.BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**files, encoding=encoding) as writer:
        writer.field("NAME", "C", 20)
        writer.field("PHONE", "C", 20)
        for x, name in enumerate(names):
            writer.poly([[[x, 0], [x, 1], [x + 1, 1], [x + 1, 0], [x, 0]]])
            writer.record(name, "555-0100")
    files["dbf"].getbuffer()[29] = language
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for ending, file in files.items():
            archive.writestr(f"plots.{ending}", file.getvalue())
    return packed.getvalue()


def exported(user):
    if not user.button("GeoJSON").is_visible():
        user.unfold("Export")
    return [feature["properties"] for feature in json.loads(user.download("GeoJSON"))["features"]]


def test_a_link_leaves_out_what_a_reload_keeps(visit):
    user = visit()
    user.tab("Map")
    user.open("plots.zip", plots(["Zoë", "Åsa"]))
    whole, link = exported(user), user.link()
    assert [row["PHONE"] for row in whole] == ["555-0100"] * 2
    user.page.wait_for_function("link => location.href === link", arg=link)
    held = zlib.decompress(base64.urlsafe_b64decode(link.partition("#map=")[2] + "=="))
    assert b"555" not in held
    assert b"base64" not in held
    for _ in range(2):
        user.page.reload()
        user = User(user.page)
        user.wait()
        assert exported(user) == whole
    assert user.download("CSV").startswith("\ufeffindex,id,name,color\n0,,Zoë,".encode())
    assert exported(visit(link)) == [{"name": row["NAME"], "color": row["color"]} for row in whole]


def test_without_storage_a_file_is_at_risk_although_it_has_a_link(visit):
    user = visit()
    user.tab("Map")
    user.page.evaluate(FULL_STORAGE)
    user.open("plots.zip", plots(["Zoë"]))
    user.button("Dismiss").wait_for()
    assert "storage is full or blocked" in user.alert


def test_the_page_decodes_code_pages(visit):
    user = visit()
    user.tab("Map")
    for name, encoding, language in [
        ("東京都", "cp932", 0x7B),
        ("臺北市", "cp950", 0x78),
        ("深圳", "cp936", 0x7A),
        ("서울", "cp949", 0x79),
        ("Москва", "cp866", 0x26),
    ]:
        user.open("plots.zip", plots([name], encoding, language))
        assert exported(user)[0]["NAME"] == name
