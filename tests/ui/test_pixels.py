import random
from base64 import b64decode
from io import BytesIO

from PIL import ExifTags, Image

from turnto.ui import pixels


def test_a_photograph_is_turned_as_its_exif_says(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (40, 10)).save(tmp_path / "page.jpg", exif=exif)
    assert pixels.load(tmp_path / "page.jpg").size == (10, 40)


def test_a_16_bit_picture_keeps_its_greys(tmp_path):
    Image.new("I;16", (2, 2), 100 * 257).save(tmp_path / "grey.png")
    assert pixels.load(tmp_path / "grey.png").getpixel((0, 0)) == (100, 100, 100)


def test_iterm_is_sent_no_more_than_it_takes():
    noise = Image.frombytes("RGB", (800, 400), random.Random(1).randbytes(800 * 400 * 3))
    sequence = pixels.as_pixels(noise, 80, 20, "iterm")
    sent = Image.open(BytesIO(b64decode(sequence.partition(":")[2])))
    assert len(sequence) <= 2**20 and round(sent.width / sent.height) == 2 and sent.width > 600
