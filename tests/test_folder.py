"""Your own folder: tables as people save them, and one message for each mistake."""

import numpy as np
import pytest
from PIL import Image

from headpose_lib.datasets import load_folder, photos
from headpose_lib.pictures import Box, crop

PICTURES = np.random.default_rng(0).integers(0, 256, (2, 32, 32), dtype=np.uint8)
CLEAN = "file,yaw,pitch,person\nsub/a.png,30,-7.5,007\nZoë 头.PNG,-45,0,Zoë\n"
BOXED = "file,yaw,pitch,person,left,top,width,height\nsub/a.png,30,0,A,"


@pytest.fixture
def load(tmp_path):
    """Load two pictures with the given labels.csv."""
    folder = tmp_path / "my faces"
    (folder / "sub").mkdir(parents=True)
    Image.fromarray(PICTURES[0]).save(folder / "sub" / "a.png")
    Image.fromarray(PICTURES[1]).save(folder / "Zoë 头.PNG")
    Image.fromarray(PICTURES[0, 8:24]).save(folder / "wide.png")
    (folder / "broken.png").write_bytes(b"no picture")

    def load(table, encoding="utf-8", size=32):
        (folder / "labels.csv").write_bytes(table.encode(encoding))
        return load_folder(folder, size)

    return load


TABLES = {
    "clean": CLEAN,
    "excel": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace("7.5", "7,5"),
    "quoted decimal comma": CLEAN.replace("-7.5", '"-7,5"'),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " , "),
    "signs": CLEAN.replace("30", "+30°").replace("-45", "−45"),
    "full-width digits": CLEAN.replace("-7.5", "－７．５"),
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "empty columns": CLEAN.replace("\n", ",,\n").replace("person,,", "person,roll,"),
    "title": 'Our "faces; file, yaw\n\n' + CLEAN,
    "dated title": "Recorded 3 May, 2024\n" + CLEAN,
    "ordinal for degree": CLEAN.replace("30", "30º"),
    "units": CLEAN.replace("file,yaw,pitch", "File name,Yaw (deg),pitch [°]"),
    "windows paths": CLEAN.replace("sub/a.png", ".\\Sub\\A.PNG"),
    "mac accents": CLEAN.replace("ë", "e\u0308"),
    "order": ",PERSON,Pitch,File,yaw\n0,007,-7.5,sub/a.png,30\n1,Zoë,0,Zoë 头.PNG,-45",
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", TABLES)
def test_tables_as_people_save_them(load, kind):
    faces = load(TABLES[kind])
    assert faces.name == "my faces"
    assert faces.poses.tolist() == [[30, -7.5], [-45, 0]]
    assert faces.people.tolist() == ["007", "Zoë"]
    assert faces.details == {}
    np.testing.assert_allclose(faces.images, PICTURES / 255, atol=1e-6)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("gone.png,0,0,A", "no picture 'gone.png'"),
        ("broken.png,0,0,A", r"broken\.png: it is not a JPEG"),
        ("sub,0,0,A", "sub"),
        ("../a.png,0,0,A", "outside the table's folder"),
        ("sub\\a.png,0,0,A", r"a\.png is already in .*row 2"),
        (",0,0,A", "file is empty"),
        ("wide.png,,0,A", "yaw is empty"),
        ("wide.png,0", "pitch is empty"),
        ("wide.png,0,0,", "person is empty"),
        ("wide.png,left,0,A", "yaw is 'left', not a number"),
        ("wide.png,nan,0,A", "yaw is 'nan', not a number"),
        ("wide.png,350,0,A", "yaw is 350, outside"),
        ("wide.png,0,-91,A", "pitch is -91, outside"),
        ("wide.png,7,5,0,A", "more cells than columns"),
        ("wide.png,0,0,7", "'7' the same as '007'"),
        ("wide.png,0,0,zoë", "'zoë' the same as 'Zoë'"),
        ('wide.png,0,0,"A\nbroken.png,0,0,B\n', "quote"),
    ],
)
def test_a_bad_row_is_named_in_one_line(load, row, cause):
    with pytest.raises((ValueError, OSError), match=rf"labels\.csv, row 5: .*{cause}") as caught:
        load(CLEAN + "\n" + row)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("", "needs a header row"),
        (CLEAN.replace("pitch", "tilt"), "file, yaw, pitch"),
        (CLEAN.replace("person", "Yaw"), "more than one column named yaw"),
        ("wide.png,0,0,A\n" + CLEAN, "row 2: there is data above this header"),
        ("file,yaw,pitch\n", "lists no pictures"),
        (BOXED + "28,0,10,10", r"row 2: the box lies mostly outside a\.png"),
        (BOXED + "0,0,10,", "row 2: the face box lacks its height"),
        (BOXED + "0.2,0.2,0.5,0.5", "row 2: .* in pixels"),
        (BOXED + '0,0,"1,200",10', "row 2: width is '1,200', which may be thousands"),
    ],
)
def test_a_bad_table_names_the_cause(load, table, cause):
    with pytest.raises(ValueError, match=cause):
        load(table)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_names_the_fix(load, encoding):
    with pytest.raises(ValueError, match=r"not UTF-8 text\. Save it as 'CSV UTF-8'"):
        load(CLEAN.replace("头", ""), encoding)


def test_a_box_is_cropped_like_every_other_face(load):
    faces = load(BOXED + "-2,6,16,20", size=8)
    np.testing.assert_allclose(faces.images[0], crop(PICTURES[0], Box(-2, 6, 16, 20), 8))


def test_a_picture_without_a_box_is_used_whole_and_not_stretched(load):
    with pytest.warns(UserWarning, match=r"wide\.png, have no face box"):
        faces = load("file,yaw,pitch,person,roll\nwide.png,0,0,A,-3")
    np.testing.assert_allclose(faces.images[0, 8:24], PICTURES[0, 8:24] / 255, atol=1e-6)
    assert faces.details["roll"].tolist() == [-3]


def test_without_people_the_name_carries_the_warning(load):
    with pytest.warns(UserWarning, match="flattered"):
        faces = load("file,yaw,pitch\nsub/a.png,30,0\nZoë 头.PNG,0,0")
    assert faces.people.tolist() == [0, 1]
    assert faces.name == "my faces (people unknown: results may be flattered)"


def test_radians_and_unknown_columns_warn(load):
    with pytest.warns(UserWarning, match="radians"):
        load("file,yaw,pitch,person\nsub/a.png,-1.571,0.26,A")
    with pytest.warns(UserWarning, match=r"ignoring the columns \['x'\]"):
        load("file,yaw,pitch,person,x\nsub/a.png,0,0,A,3")


def test_limits_are_checked_before_any_picture_is_read(load):
    with pytest.raises(ValueError, match="more than 50,000 pictures"):
        load("file,yaw,pitch\n" + "gone.png,0,0\n" * (photos.MAX_PICTURES + 1))
    with pytest.raises(ValueError, match="4 GB"):
        load("file,yaw,pitch,person\nbroken.png,0,0,A", size=40_000)


def test_the_table_itself_and_the_current_folder_can_be_named(load, tmp_path, monkeypatch):
    load(CLEAN)
    monkeypatch.chdir(tmp_path / "my faces")
    for path in (".", "labels.csv", "sub/.."):
        assert repr(load_folder(path)) == "my faces: 2 pictures, 2 poses, 2 people"


def test_a_wrong_path_says_what_was_expected(tmp_path):
    with pytest.raises(FileNotFoundError, match="no folder or file"):
        load_folder(tmp_path / "gone")
    (tmp_path / "labels.xlsx").touch()
    with pytest.raises(FileNotFoundError, match=r"no labels\.csv"):
        load_folder(tmp_path)
    with pytest.raises(ValueError, match="CSV UTF-8"):
        load_folder(tmp_path / "labels.xlsx")
