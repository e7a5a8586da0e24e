from game.paper.pages import BLACK, Pages


def test_operators_reach_the_current_page_in_order_with_those_of_fpdf():
    pages = Pages("a4", "")
    pages.set_compression(False)
    pages.add_page()
    pages.add_page()
    pages.paint(["1 2 m 3 4 l "], (0, 0), 1, BLACK, 1)
    pages.set_line_width(72 / pages.k)
    pages.paint(["5 6 7 8 re "], (0, 0), 1, BLACK)
    first, second = (part.partition(b"endstream")[0] for part in pages.finish().split(b"\nstream\n")[1:3])
    assert b"1 2 m" not in first
    assert second.index(b"1 2 m 3 4 l S Q\n") < second.index(b"72.00 w\n") < second.index(b"5 6 7 8 re f Q\n")
