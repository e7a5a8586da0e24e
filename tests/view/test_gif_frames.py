import struct

from PIL import Image

from game.view.export.gif import UNCHANGED, packed_frame


def test_a_frame_that_is_cut_from_pillows_file_has_the_layout_of_gif89a():
    frame = packed_frame(Image.new("L", (3, 2), 7), (40, 300), 120)
    control, descriptor = struct.unpack_from("<3sBHBB", frame), struct.unpack_from("<cHHHHB", frame, 8)
    keeps_and_is_transparent = 0b101
    assert control == (b"!\xf9\x04", keeps_and_is_transparent, 12, UNCHANGED, 0)
    assert descriptor == (b",", 40, 300, 3, 2, 0)  # the 0: no palette of its own, and not interlaced
    assert frame[-1] == 0  # the end of its pixels, not of a file
