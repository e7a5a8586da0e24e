"""Writes the program of a recipe, or its twin: the same lines, with a print at each step."""

from tests.follow.generated.containers import Container, Entry
from tests.follow.generated.grids import INPUT_FILE, Grids
from tests.follow.generated.languages import FILE_NAMES, indented, printing, translated
from tests.follow.generated.layouts import files_of
from tests.follow.generated.menus import with_choices, with_menu

FOUND, NOT_FOUND = "Found a path", "No path"


class Program:
    def __init__(self, recipe, is_twin=False):
        self.recipe, self.is_twin, self.bug = recipe, is_twin, recipe.bug
        self.grids = grids = Grids(recipe)
        self.function, stack, queue = recipe.vocabulary.split()[6:]
        self.here, self.there = grids.axes, [f"n{axis}" for axis in grids.axes]
        self.keeps_direction = recipe.search == "backtracking" and recipe.entry == "struct" and recipe.variant
        self.fields = ["cell"] if recipe.entry == "number" else grids.ordered(self.here)
        self.fields = ["f"] * (recipe.search == "best-first") + self.fields + ["di"] * self.keeps_direction
        is_queue = recipe.search in ("queue", "best-first")
        name = "path" if recipe.search == "recursion" else queue if is_queue else stack
        kind = "list" if recipe.search == "recursion" else recipe.container
        entry = Entry(recipe.language, recipe.entry, self.fields)
        self.container = (
            None if recipe.container == "calls" else Container(recipe.language, kind, is_queue, name, entry)
        )

    def save(self, folder):
        """Returns the path of the main file."""
        for name, text in self.files().items():
            (folder / name).write_text(text, encoding="utf-8")
        if self.recipe.input == "file":
            (folder / INPUT_FILE).write_text(self.grids.input_text())
        return folder / FILE_NAMES[self.recipe.language]

    def typed(self):
        """Its standard input, or its level. A twin runs without Clew, so it is always given the menu's choices."""
        maze = self.grids.input_text() if self.recipe.input in ("stdin", "level") else ""
        return with_choices(maze) if self.recipe.menu and (self.recipe.is_answered or self.is_twin) else maze

    def files(self):
        recipe, grids, language = self.recipe, self.grids, self.recipe.language
        variables, functions, main = grids.variables(), grids.functions(), []
        for axis, changes in zip(grids.axes, zip(*recipe.ways, strict=True), strict=True):
            variables.append(grids.array("int", f"d{axis}", [len(changes)], str(list(changes))))
        if recipe.has_helper:
            functions.append([f"def bool allowed({self._parameters()}):", f"    return {self._is_free(self.here)}"])
        if recipe.counts_floor:
            main += ["int total = 0", *grids.each_cell([f"if {grids.is_floor('ij')}:", "    total += 1"])]
            main.append(printing(language, "Free:", "total"))
        if self.is_twin:
            main += grids.each_cell([f"if {grids.is_floor('ij')}:", *indented(self._say("floor", "ij"))])
        if recipe.search == "recursion":
            functions.append(self._recursion())
            main += self.container.make() if self.container else []
            call = self._call(grids.start)
        else:
            searches = {"backtracking": self._backtracking, "best-first": self._best_first}
            body = [*self.container.make(), *searches.get(recipe.search, self._frontier)(), "return False"]
            functions.append([f"def bool {self.function}():", *indented(body)])
            call = f"{self.function}()"
        if recipe.search == "best-first":
            variables.append(grids.grid("int", "cost"))
        main += [f"if {call}:", f"    {printing(language, FOUND)}", "else:", f"    {printing(language, NOT_FOUND)}"]
        if recipe.menu:
            prepare = grids.fill() or [printing(language, "Size:", grids.rows, grids.cols)]
            main = with_menu(recipe, prepare, main, self.is_twin)
        else:
            main = grids.fill() + main
        store = self.container.prelude if self.container else ""
        return files_of(language, recipe.layout, store, *translated(language, variables, functions, main))

    def _say(self, word, cell):
        numbers = [f"{index} - {self.grids.first}" for index in cell]
        return [printing(self.recipe.language, word, *numbers)] * self.is_twin

    def _parameters(self):
        return ", ".join(f"int {axis}" for axis in self.grids.ordered(self.here))

    def _is_free(self, cell):
        grids = self.grids
        tests = [grids.inside(cell)] * (self.bug != "no-bounds-check") + [grids.is_floor(cell)]
        return " and ".join(tests if self.recipe.search == "best-first" else [*tests, grids.is_unmarked(cell)])

    def _may_enter(self, cell):
        return f"allowed({', '.join(self.grids.ordered(cell))})" if self.recipe.has_helper else self._is_free(cell)

    def _push(self, cell, priority=None):
        values = [self.grids.number(cell)] if self.recipe.entry == "number" else self.grids.ordered(cell)
        values = [priority] * bool(priority) + values + ["0"] * self.keeps_direction
        return self.container.put(values) + self._say("push", cell)

    def _unpacked(self, lines):
        row, col = self.here
        parts = [f"int {row} = cell // {self.grids.stride}", f"int {col} = cell % {self.grids.stride}"]
        return lines + parts * (self.recipe.entry == "number")

    def _stop_at_exit(self, cell, lines=()):
        if self.bug == "no-exit-test":
            return []
        return [f"if {self.grids.is_exit(cell)}:", *indented(lines), f"    return {self.bug != 'wrong-answer'}"]

    def _each_neighbour(self, lines, first="0"):
        moves = [f"int n{axis} = {axis} + d{axis}[k]" for axis in self.grids.ordered(self.here)]
        return [f"for k in range({first}, {len(self.recipe.ways)}):", *indented(moves + lines)]

    def _begin(self):
        return self._push(self.grids.start) + self.grids.mark(self.grids.start) * (self.bug != "unmarked-start")

    def _backtracking(self):
        container = self.container
        advance = [f"{container.next}.di = k + 1"] * self.keeps_direction
        advance += [*self.grids.mark(self.there), *self._push(self.there), "moved = True", "break"]
        retreat = ["return False"] if self.bug == "gives-up" else container.drop() + self._say("pop", self.here)
        names = [f"old_{field}" for field in self.fields]
        unwind = [line.replace("cur", "old") for line in container.take(names)]
        unwind.append(printing(self.recipe.language, "at", *names[:2]))
        turn = [
            *self._unpacked(container.look(self.fields)),
            *self._stop_at_exit(
                self.here, [f"while {container.has_any}:", *indented(unwind)] * self.recipe.prints_route
            ),
            "bool moved = False",
            *self._each_neighbour(
                [f"if {self._may_enter(self.there)}:", *indented(advance)], "di" if self.keeps_direction else "0"
            ),
            *["if not moved:", *indented(retreat)] * (self.bug != "no-pop"),
        ]
        return [*self._begin(), f"while {container.has_any}:", *indented(turn)]

    def _frontier(self):
        """A worklist or a queue. It marks a cell when it pushes it, or in the variant when it takes it out."""
        grids, marks_late = self.grids, self.recipe.variant and not self.bug
        stops_early = not marks_late and self.recipe.frees
        found = [] if marks_late else grids.mark(self.there)
        found += self._push(self.there) + self._stop_at_exit(self.there) * stops_early
        found += ["break"] * (self.bug == "one-neighbour")
        turn = self._unpacked(self.container.take(self.fields)) + self._say("pop", self.here)
        turn += [] if stops_early else self._stop_at_exit(self.here)
        if marks_late:
            turn += [f"if not ({grids.is_unmarked(self.here)}):", "    continue", *grids.mark(self.here)]
        turn += self._each_neighbour([f"if {self._may_enter(self.there)}:", *indented(found)])
        begin = self._push(grids.start) if marks_late else self._begin()
        return [*begin, f"while {self.container.has_any}:", *indented(turn)]

    def _best_first(self):
        """Dijkstra's search, or in the variant A*."""
        grids = self.grids
        cost = grids.at("cost", self.there)
        distance = "".join(f" + abs({one} - {other})" for one, other in zip(self.there, grids.exit, strict=True))
        found = [f"{cost} = g", *self._push(self.there, "g" + distance * self.recipe.variant)]
        found += ["break"] * (self.bug == "one-neighbour")
        turn = [
            *self.container.take(self.fields),
            *self._say("pop", self.here),
            *self._stop_at_exit(self.here),
            f"if not ({grids.is_unmarked(self.here)}):",
            "    continue",
            *grids.mark(self.here),
            f"int g = {grids.at('cost', self.here)} + 1",
            *self._each_neighbour([f"if {self._may_enter(self.there)} and g < {cost}:", *indented(found)]),
        ]
        begin = [*grids.each_cell([f"{grids.at('cost', 'ij')} = 9999"]), f"{grids.at('cost', grids.start)} = 0"]
        return [*begin, *self._push(grids.start, "0"), f"while {self.container.has_any}:", *indented(turn)]

    def _call(self, cell):
        path = []
        if self.container:
            copies = {"python": "list(path)", "java": "new ArrayList<>(path)"}
            path = [copies.get(self.recipe.language, "path") if self.recipe.container == "by-value" else "path"]
        return f"{self.function}({', '.join(self.grids.ordered(cell) + path)})"

    def _recursion(self):
        """The function tests its own cell, or in the variant its caller does."""
        recipe, grids, container = self.recipe, self.grids, self.container
        parameters = self._parameters()
        if container:
            reference = "&" * (recipe.container == "list")
            kinds = {"cpp": f"vector<TYPE> {reference}", "java": "List<BOXED> "}
            parameters += container.filled(f", {kinds.get(recipe.language, '')}path")
        leave = grids.mark(self.here, is_on=False) * recipe.frees
        leave += container.drop() if recipe.container == "list" else []
        leave += [*self._say("pop", self.here), "return False"]
        body = [] if recipe.variant else [f"if not ({self._may_enter(self.here)}):", "    return False"]
        body += self._push(self.here) if container else self._say("push", self.here)
        body += self._stop_at_exit(self.here, self._say("pop", self.here) * (self.bug == "lost-return"))
        body += grids.mark(self.here)
        call = self._call(self.there)
        attempt = [call] if self.bug == "lost-return" else [f"if {call}:", "    return True"]
        if self.bug == "gives-up":
            attempt.append("break")
        if recipe.variant or self.bug == "gives-up":
            attempt = [f"if {self._may_enter(self.there)}:", *indented(attempt)]
        return [f"def bool {self.function}({parameters}):", *indented([*body, *self._each_neighbour(attempt), *leave])]
