"""An installed copy has all that a checkout has."""

from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from tests.process import ROOT


def test_the_wheel_ships_every_line_file_page_and_script(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    written = {
        path.relative_to(ROOT).as_posix()
        for package in ("narrator", "voice", "phone_ui")
        for path in (ROOT / package).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert "narrator/lines/en/table.toml" in shipped
    assert shipped == written
