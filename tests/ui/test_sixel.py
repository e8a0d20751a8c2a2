from PIL import Image

from turnto.ui import sixel


def test_each_colour_is_a_pass_over_each_band_of_six_rows():
    picture = Image.new("RGB", (5, 7), "red")
    picture.putpixel((1, 1), (0, 0, 255))
    # `~` is all six rows, `|` all but the second, `A` the second alone, `@` the first alone and `?` none.
    palette, bands = "#0;2;100;0;0#1;2;0;0;100", "#0~|~~~$#1?A-#0!5@"
    assert sixel.encode(picture) == f'\x1bP0;1q"1;1;5;7{palette}{bands}\x1b\\'
