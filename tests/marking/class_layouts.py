"""Seeded classes, laid out as services and people do it. Each solution's first line says whose it is."""

import io
import random
import zipfile
from itertools import count
from typing import NamedTuple

GIVEN = ["Ana", "Bo", "Cy", "José", "María", "Omar", "Priya", "Tom", "Wei", "Zoë"]
FAMILY = ["García", "Kim", "Li", "Núñez", "Okafor", "Smith", "Stack"]
CHINESE = [family + given for family in "张王李陈刘" for given in ("伟", "芳", "明", "小龙", "雨欣")]
SECTIONS = [
    ("monday", "tuesday"), ("Section 1", "Section 2"), ("grupo A", "grupo B"), ("计科2201班", "计科2202班"),
    ("2201", "2202"), ("red", "blue"),
]  # fmt: skip
NAMING_HABITS = [
    "{login}", "{name}", "hw3_{login}", "{number}", "hw_{number}", "hw_3_{number}_solver", "cs_101_{number}_solver",
    "{major}_{section}_{number}_{chinese}", "{major}_{section}_{number}_solver", "{chinese}_{section}_{number}_作业",
    "{number}-{chinese}-实验三", "{chinese}作业", "{login}_{number}_3_maze", "lab_3_{seat}_{login}", "student{seat}",
]  # fmt: skip
AGAIN = ["{} (1)", "{}_v2", "{}-final", "{}修改版", "{} - Copy"]
FLAT_WORK = [
    ["solver.py"], ["solver.py"], ["solver.py"], ["solver.py", "helper.py"], ["main.c", "stack.h"], ["theseus.py"],
    ["Solver.java", "Cell.java"], ["solver.py", "report.pdf"], ["dfs.py", "bfs.py"], ["solver.py", "solver_old.py"],
]  # fmt: skip
NESTED_WORK = [
    ["part1/solver.py", "part2/solver.py"], ["hw3/src/main.c"], ["v1/solver.py", "v2/solver.py", "notes.txt"],
    ["第一题/迷宫.py", "第二题/迷宫.py"], ["solver.py", "maze_10_10_small.txt", "maze_20_20_big.txt"],
    ["Maze/src/main/java/com/uni/maze/Solver.java", "Maze/src/main/java/com/uni/model/Cell.java", "Maze/pom.xml"],
    ["src/game/Launcher.java", "src/model/Demo.java", "src/model/Cell.java"], ["theseus.py", "ariadne.py"],
]  # fmt: skip
NOT_SOLUTIONS = {"helper.py": "", "stack.h": "", "Cell.java": "class Cell {}"}


class Person(NamedTuple):
    seat: int
    name: str
    login: str
    chinese: str
    number: int
    major: str
    section: int


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def content(person, path):
    folder, _, name = path.rpartition("/")
    package = folder.rpartition("java/" if "java/" in folder else "src/")[2].replace("/", ".")
    head = f"package {package};\n" if name.endswith(".java") and package else ""
    if name in NOT_SOLUTIONS or not name.endswith((".py", ".c", ".java")):
        return head + NOT_SOLUTIONS.get(name, "")
    if name.endswith(".py"):
        return f"# owner {person.seat}\ndef solve(maze, stack): pass\n"
    return f"// owner {person.seat}\n{head}class A {{ public static void main(String[] a) {{}} }}\n"


class Layout:
    """`files` are by path, `size` is the number of students, and `kind` says how they are laid out."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.size = rng.choice([2, 3, 5, 12, 20])
        names = rng.sample([(given, family) for given in GIVEN for family in FAMILY], self.size)
        people = [
            Person(seat, " ".join(name), "_".join(name).lower(), chinese, 20270100 + seat, *self._course())
            for seat, (name, chinese) in enumerate(zip(names, rng.sample(CHINESE, self.size), strict=True), 1)
        ]
        self.uploads, self.habit = count(77000), rng.choice(NAMING_HABITS)
        self.joint, self.resends = rng.choice(["/", "_/", "_"]), rng.random() < 0.15
        hand_in = rng.choice([self.moodle, self.canvas, self.loose, self.folder, self.zip, self.anyhow])
        self.kind = hand_in.__name__
        if self.size > 3 and rng.random() < 0.4:
            self.files, is_zipped = {}, rng.random() < 0.4
            for section, some in zip(rng.choice(SECTIONS), (people[::2], people[1::2]), strict=True):
                self.files |= self._packed(section, self._all(hand_in, some), is_zipped)
        else:
            self.files = self._all(hand_in, people)
        if rng.random() < 0.2:
            self.files = self._packed(rng.choice(["hw3", "CS101 Fall", "迷宫作业"]), self.files, False)

    def _course(self):
        return self.random.choice(["计科", "软件"]), self.random.choice([2201, 2202])

    def _all(self, hand_in, people):
        return {path: data for person in people for path, data in hand_in(person).items()}

    def _packed(self, name, files, is_zipped):
        return {f"{name}.zip": zipped(files)} if is_zipped else {f"{name}/{path}": data for path, data in files.items()}

    def _work(self, person, choices):
        return {path: content(person, path) for path in self.random.choice(choices)}

    def _uploaded(self, person):
        is_zipped = self.random.random() < 0.3
        return {"work.zip": zipped(self._work(person, NESTED_WORK))} if is_zipped else self._work(person, FLAT_WORK)

    def _names(self, person):
        name = self.habit.format(**person._asdict())
        return [name, self.random.choice(AGAIN).format(name)] if self.resends and person.seat == 2 else [name]

    def moodle(self, person):
        name = "Wei Li" if person.seat % 4 == 0 else person.name
        prefix = f"{name}_{5000 + person.seat}_assignsubmission_file{self.joint}"
        return {prefix + path: data for path, data in self._uploaded(person).items()}

    def canvas(self, person):
        name = "liwei" if person.seat % 4 == 0 else person.login.replace("_", "")
        prefix = name + "_LATE" * (self.random.random() < 0.05) + f"_{5000 + person.seat}"
        again = "-1." if self.random.random() < 0.2 else "."
        files = self._uploaded(person)
        return {f"{prefix}_{next(self.uploads)}_{path.replace('.', again)}": data for path, data in files.items()}

    def loose(self, person):
        suffix = self.random.choice([".py", ".py", ".c", ".java"])
        return {name + suffix: content(person, suffix) for name in self._names(person)}

    def folder(self, person, is_zipped=False):
        work = self._work(person, FLAT_WORK * 2 + NESTED_WORK)
        packed = [self._packed(name, work, is_zipped) for name in self._names(person)]
        return {path: data for files in packed for path, data in files.items()}

    def zip(self, person):
        return self.folder(person, is_zipped=True)

    def anyhow(self, person):
        return self.random.choice([self.loose, self.folder, self.zip])(person)
