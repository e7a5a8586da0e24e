import pytest

from game.follow.recorders.c.source import CSource
from game.follow.recorders.c.syntax import descendants
from game.follow.recorders.drawing_loops import only_draws
from game.follow.recorders.java.syntax import parse


@pytest.mark.parametrize(
    ("language", "body", "draws"),
    [
        ("c++", "for (j = 0; j < m[i].size(); ++j) std::cout << (m[i][j] ? '#' : ' ');", True),
        ("c++", "char c = '.'; switch (m[i]) { case 1: c = '#'; break; } putchar(c);", True),
        ("c++", 'printf("try"); if (m[i] == 0) break;', False),
        ("c++", 'if (solve(i)) puts("found");', False),
        ("c++", 'puts("?"); seen[i] = 1;', False),
        ("c++", 'puts("?"); top++;', False),
        ("c++", 'cout << "?"; cin >> m[i];', False),
        ("java", "for (char c : m[i]) System.out.print(c); System.out.println();", True),
        ("java", "text.append(m.get(i).charAt(0));", True),
        ("java", "System.out.println(stack.pop());", False),
        ("java", "if (m[i] == 0) continue;", False),
    ],
)
def test_a_loop_draws_only_if_it_does_nothing_else(language, body, draws):
    source = f"class A {{ void f() {{ for (i = 0; i < 4; i++) {{ {body} }} }} }};"
    tree = parse(source) if language == "java" else CSource(source, True, 0).root
    assert only_draws(next(descendants(tree, "for_statement"))) == draws
