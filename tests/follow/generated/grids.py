"""The maze and its marks: how a program declares, fills, indexes and tests them."""

from tests.follow.generated.languages import indented

LARGE = 105
INPUT_FILE = "maze.txt"


class Grids:
    def __init__(self, recipe):
        self.recipe, self.language = recipe, recipe.language
        self.maze, self.seen, self.rows, self.cols, start, end = recipe.vocabulary.split()[:6]
        self.floor, self.wall, self.mark_symbol = recipe.symbols
        self.is_text = self.floor.startswith("'")
        self.first = int(recipe.indexing.startswith("from-1"))  # the number of the first row
        self.is_x_first = recipe.indexing == "x-first"
        self.axes = ("y", "x") if self.is_x_first else ("x", "y") if recipe.number % 3 == 0 else ("r", "c")
        self.start, self.exit = ([prefix + axis for axis in self.axes] for prefix in (start, end))
        self.height, self.width = len(recipe.maze), len(recipe.maze[0])
        self.is_read = recipe.input in ("stdin", "level", "file")
        self.size = [self.height, self.width]
        if recipe.indexing == "large":
            self.size = [LARGE, LARGE]
        elif self.is_read and self.language in ("c", "cpp"):
            self.size = [12, 12]
        elif recipe.indexing == "from-1":
            self.size = [self.height + 2, self.width + 2]
        self.index = "[{}]"

    def imitate(self, recipe):
        """Makes Python's arrays end where those of the recipe's language do, for a search that looks outside them."""
        self.size = Grids(recipe).size
        if recipe.language != "python":
            self.index = "[not_negative({})]"

    def ordered(self, cell):
        """A row and a column, in the order that the program writes them."""
        return list(cell[::-1] if self.is_x_first else cell)

    def at(self, grid, cell):
        if self.recipe.indexing == "flat":
            cell = [self.number(cell)]
        elif self.recipe.indexing == "from-1-over-0":
            cell = [f"{index} - 1" for index in cell]
        return grid + "".join(map(self.index.format, cell))

    @property
    def stride(self):
        return f"({self.cols} + 1)" if self.first else self.cols

    def number(self, cell):
        row, col = cell
        return f"{f'({row})' if ' ' in row else row} * {self.stride} + {col}"

    def inside(self, cell):
        below = "<=" if self.first else "<"
        tests = zip(cell, (self.rows, self.cols), strict=True)
        return " and ".join(f"{index} >= {self.first} and {index} {below} {size}" for index, size in tests)

    def is_exit(self, cell):
        return " and ".join(self.ordered([f"{one} == {other}" for one, other in zip(cell, self.exit, strict=True)]))

    def is_floor(self, cell):
        if self.recipe.input == "level" or self.recipe.marks == "maze":
            return f"{self.at(self.maze, cell)} != {self.wall}"
        return f"{self.at(self.maze, cell)} == {self.floor}"

    def _key(self, cell):
        listed = ", ".join(self.ordered(cell))
        keys = {"python": f"({listed})", "cpp": f"make_pair({listed})"}
        return keys.get(self.language, self.number(cell))

    def is_unmarked(self, cell):
        if self.recipe.marks == "set":
            tests = {"python": "{1} not in {0}", "cpp": "{0}.count({1}) == 0", "java": "not {0}.contains({1})"}
            return tests[self.language].format(self.seen, self._key(cell))
        if self.recipe.marks == "maze":
            return f"{self.at(self.maze, cell)} != {self.mark_symbol}"
        return f"not {self.at(self.seen, cell)}"

    def mark(self, cell, is_on=True):
        if self.recipe.bug == "no-marking":
            return []
        if self.recipe.marks == "set":
            verbs = ("erase", "insert") if self.language == "cpp" else ("remove", "add")
            return [f"{self.seen}.{verbs[is_on]}({self._key(cell)})"]
        if self.recipe.marks == "maze":
            return [f"{self.at(self.maze, cell)} = {self.mark_symbol if is_on else self.floor}"]
        return [f"{self.at(self.seen, cell)} = {is_on}"]

    def each_cell(self, lines):
        last = " + 1" * self.first
        return [
            f"for i in range({self.first}, {self.rows}{last}):",
            f"    for j in range({self.first}, {self.cols}{last}):",
            *indented(lines, 2),
        ]

    def array(self, kind, name, sizes, values=None, blank="0"):
        """Declares an array. `values` is its contents, written with square brackets."""
        if self.language == "python":
            blanks = f"[{blank}] * {sizes[-1]}"
            return f"{name} = " + (values or (f"[{blanks} for _ in range({sizes[0]})]" if sizes[1:] else blanks))
        lengths = "".join(f"[{size}]" for size in sizes)
        values = values and values.replace("[", "{").replace("]", "}")
        if self.language == "java":
            return f"{kind}{'[]' * len(sizes)} {name} = {values or f'new {kind}{lengths}'}"
        return f"{kind} {name}{lengths}" + (f" = {values}" if values else "")

    def grid(self, kind, name, values=None, blank="0"):
        sizes = [self.size[0] * self.size[1]] if self.recipe.indexing == "flat" else self.size
        return self.array(kind, name, sizes, values, blank)

    def _written_maze(self):
        rows = self.recipe.maze
        if self.recipe.indexing == "from-1":
            rows = ["#" * (self.width + 2), *(f"#{row}#" for row in rows), "#" * (self.width + 2)]
        rows = [", ".join(self.wall if tile == "#" else self.floor for tile in row) for row in rows]
        return (
            "[\n"
            + ",\n".join(f"    {row}" if self.recipe.indexing == "flat" else f"    [{row}]" for row in rows)
            + "\n]"
        )

    def _numbers(self):
        cells = self.ordered(self.recipe.start) + self.ordered(self.recipe.exit)
        names = [self.rows, self.cols, *self.ordered(self.start), *self.ordered(self.exit)]
        return dict(zip(names, [self.height, self.width, *(index + self.first for index in cells)], strict=True))

    def variables(self):
        recipe = self.recipe
        lines = [f"int {name} = {0 if self.is_read else value}" for name, value in self._numbers().items()]
        values = self._written_maze() if recipe.input == "source" else None
        lines.append(self.grid("char" if self.is_text else "int", self.maze, values, "' '" if self.is_text else "0"))
        if recipe.marks == "grid":
            lines.append(self.grid("bool", self.seen, blank="False"))
        elif recipe.marks == "set":
            sets = {
                "python": "{} = set()",
                "cpp": "set<pair<int, int>> {}",
                "java": "Set<Integer> {} = new HashSet<>()",
            }
            lines.append(sets[self.language].format(self.seen))
        return lines

    def input_text(self):
        recipe = self.recipe
        rows = [list(row) for row in recipe.maze]
        numbers = list(map(str, self._numbers().values()))
        if recipe.input == "level":
            rows[recipe.start[0]][recipe.start[1]], rows[recipe.exit[0]][recipe.exit[1]] = "SE"
            return "\n".join([" ".join(numbers[:2]), *map("".join, rows)]) + "\n"
        lines = [
            "".join(row) if self.is_text else " ".join(self.wall if t == "#" else self.floor for t in row)
            for row in rows
        ]
        return "\n".join([" ".join(numbers[:2]), *lines, " ".join(numbers[2:])]) + "\n"

    def fill(self):
        """The lines that make the maze ready."""
        lines = []
        if self.recipe.indexing == "large":
            cleared = [f"{self.maze}[i][j] = {self.floor}"] + [f"{self.seen}[i][j] = False"] * (
                self.recipe.marks == "grid"
            )
            lines = [f"for i in range(0, {LARGE}):", f"    for j in range(0, {LARGE}):", *indented(cleared, 2)]
        if self.is_read:
            return lines + self._read()
        return lines + self._generate() if self.recipe.input == "generated" else lines

    def _read(self):
        is_file, names = self.recipe.input == "file", list(self._numbers())
        tile, column = self.at(self.maze, "ij"), "j - 1" if self.first else "j"
        if self.language == "python":
            lines = [f"source = open({INPUT_FILE!r})"] * is_file
            line = "source.readline()" if is_file else "input()"
            row = [f"line = {line}" if self.is_text else f"line = {line}.split()"]
            cell = f"{tile} = line[{column}]" if self.is_text else f"{tile} = int(line[{column}])"
            size, ends = ([f"{', '.join(some)} = map(int, {line}.split())"] for some in (names[:2], names[2:]))
        elif self.language == "java":
            keys = "keys" if self.recipe.menu else "new Scanner(System.in)"
            lines = ["Scanner in = " + (f'new Scanner(new File("{INPUT_FILE}"))' if is_file else keys)]
            row = ["String line = in.next()"] * self.is_text
            cell = f"{tile} = line.charAt({column})" if self.is_text else f"{tile} = in.nextInt()"
            size, ends = ([f"{name} = in.nextInt()" for name in some] for some in (names[:2], names[2:]))
        else:
            lines, scan = (
                [f'FILE *file = fopen("{INPUT_FILE}", "r")'] * is_file,
                "fscanf(file, " if is_file else "scanf(",
            )
            row, cell = [], f'{scan}"{" %c" if self.is_text else "%d"}", &{tile})'
            size, ends = (
                [f'{scan}"{" ".join(["%d"] * len(some))}", &{", &".join(some)})'] for some in (names[:2], names[2:])
            )
        body = [cell]
        if self.recipe.input == "level":
            ends = []
            for glyph, end in (("S", self.start), ("E", self.exit)):
                body += [f"if {tile} == '{glyph}':", f"    {end[0]} = i", f"    {end[1]} = j"]
        outer, *inner = self.each_cell(body)
        return [*lines, *size, outer, *indented(row), *inner, *ends]

    def functions(self):
        if (self.recipe.input, self.recipe.generator) != ("generated", "carving"):
            return []
        carving = [
            f"{self.at(self.maze, 'ij')} = {self.floor}",
            "state = (state * 75 + 74) % 65537",
            "for k in range(0, 4):",
            "    int way = (k + state) % 4",
            "    int a = (way % 2) * (way - 2)",
            "    int b = (1 - way % 2) * (way - 1)",
            "    int ni = i + 2 * a",
            "    int nj = j + 2 * b",
            f"    if {self.inside(('ni', 'nj'))} and {self.at(self.maze, ('ni', 'nj'))} == {self.wall}:",
            f"        {self.at(self.maze, ('i + a', 'j + b'))} = {self.floor}",
            "        carve(ni, nj, state)",
        ]
        return [["def void carve(int i, int j, int state):", *indented(carving)]]

    def _generate(self):
        """The random numbers are the same in every language."""
        tile, first = self.at(self.maze, "ij"), self.first
        lines, roll = [f"int state = {self.recipe.number}"], "state = (state * 75 + 74) % 65537"
        if self.recipe.generator == "carving":
            return [*self.each_cell([f"{tile} = {self.wall}"]), f"carve({first}, {first}, {self.recipe.number})"]
        if self.recipe.generator == "scatter":
            scatter = [roll, "if state % 100 < 25:", f"    {tile} = {self.wall}", "else:", f"    {tile} = {self.floor}"]
            ends = [f"{self.at(self.maze, end)} = {self.floor}" for end in (self.start, self.exit)]
            return [*lines, *self.each_cell(scatter), *ends]
        carve = [
            f"if i % 2 == {first} and j % 2 == {first}:",
            f"    {tile} = {self.floor}",
            f"    {roll}",
            f"    if i > {first} and (j == {first} or state % 2 == 0):",
            f"        {self.at(self.maze, ('i - 1', 'j'))} = {self.floor}",
            "    else:",
            f"        if j > {first}:",
            f"            {self.at(self.maze, ('i', 'j - 1'))} = {self.floor}",
        ]
        return [*lines, *self.each_cell([f"{tile} = {self.wall}"]), *self.each_cell(carve)]
