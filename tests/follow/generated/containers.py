"""Stacks, queues and priority queues, and the entries that they hold.

In the tables, @ is the container's name, $ an entry, and TYPE the type of an entry.
"""

import re
from typing import NamedTuple

ROOM = 900  # more entries than any program that ends will need


class Store(NamedTuple):
    make: str  # statements are separated by semicolons
    put: str
    next: str  # the entry that leaves next
    drop: str
    has_any: str
    take: str = ""  # an expression that does both `next` and `drop`
    prelude: str = ""


ARRAY_STACK = Store("ARRAY; int top = -1", "top += 1; @[top] = $", "@[top]", "top -= 1", "top >= 0")
ARRAY_QUEUE = Store(
    "ARRAY; int head = 0; int tail = 0", "@[tail] = $; tail += 1", "@[head]", "head += 1", "head < tail"
)
PYTHON_OWN = """
class Store:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        return self.items.pop(END)

    def peek(self):
        return self.items[END]

    def is_empty(self):
        return len(self.items) == 0
"""
PYTHON_NODE = """
class Node:
    def __init__(self, data, link):
        self.data = data
        self.link = link
"""
PYTHON_LINKED_QUEUE = f"""{PYTHON_NODE}
class Store:
    def __init__(self):
        self.front = None
        self.rear = None

    def push(self, item):
        node = Node(item, None)
        if self.front is None:
            self.front = node
        else:
            self.rear.link = node
        self.rear = node

    def pop(self):
        item = self.front.data
        self.front = self.front.link
        return item

    def is_empty(self):
        return self.front is None
"""
C_OWN_STACK = f"""
typedef struct {{ TYPE data[{ROOM}]; int top; }} Store;
void push(Store *p, TYPE e) {{
    if (p->top == {ROOM}) exit(1);
    p->data[p->top++] = e;
}}
TYPE pop(Store *p) {{
    return p->data[--p->top];
}}
"""
C_OWN_QUEUE = f"""
typedef struct {{ TYPE data[{ROOM}]; int front, rear; }} Store;
void enqueue(Store *p, TYPE e) {{
    p->data[p->rear] = e;
    p->rear = (p->rear + 1) % {ROOM};
}}
TYPE dequeue(Store *p) {{
    TYPE e = p->data[p->front];
    p->front = (p->front + 1) % {ROOM};
    return e;
}}
"""
C_LINKED = """
typedef struct Node { TYPE data; struct Node *next; } Node;
void push(Node **head, TYPE e) {
    Node *node = (Node *)malloc(sizeof(Node));
    node->data = e;
    WALK
    node->next = *head;
    *head = node;
}
TYPE pop(Node **head) {
    Node *node = *head;
    TYPE e = node->data;
    *head = node->next;
    free(node);
    return e;
}
"""
C_HEAP = f"""
Cell heap[{ROOM}];
int count = 0;
bool before(Cell a, Cell b) {{
    return ORDER < 0;
}}
void insert(Cell e) {{
    int i = count++;
    while (i > 0 && before(e, heap[(i - 1) / 2])) {{
        heap[i] = heap[(i - 1) / 2];
        i = (i - 1) / 2;
    }}
    heap[i] = e;
}}
Cell extract(void) {{
    Cell best = heap[0], last = heap[--count];
    int i = 0;
    while (2 * i + 1 < count) {{
        int child = 2 * i + 1;
        if (child + 1 < count && before(heap[child + 1], heap[child])) child++;
        if (!before(heap[child], last)) break;
        heap[i] = heap[child];
        i = child;
    }}
    heap[i] = last;
    return best;
}}
"""
CPP_OWN = f"""
class Store {{
    TYPE data[{ROOM}];
    int first, last;
public:
    Store() : first(0), last(0) {{}}
    void push(const TYPE &e) {{
        if (last == {ROOM}) exit(1);
        data[last++] = e;
    }}
    TYPE pop() {{ return data[LEAVING]; }}
    TYPE &peek() {{ return data[END]; }}
    bool is_empty() const {{ return first == last; }}
}};
"""
JAVA_OWN = """
static class Store {
    private TYPE[] data = NEW;
    private int first = 0, last = 0;
    void push(TYPE e) {
        data[last++] = e;
    }
    TYPE pop() { return data[LEAVING]; }
    TYPE peek() { return data[END]; }
    boolean is_empty() { return first == last; }
}
"""
JAVA_NODE = """
static class Node {
    TYPE data;
    Node link;
    Node(TYPE data, Node link) { this.data = data; this.link = link; }
}
"""
JAVA_LINKED_QUEUE = f"""{JAVA_NODE}
static class Store {{
    Node front, rear;
    void push(TYPE e) {{
        Node node = new Node(e, null);
        if (front == null) front = node;
        else rear.link = node;
        rear = node;
    }}
    TYPE pop() {{
        TYPE e = front.data;
        front = front.link;
        return e;
    }}
    boolean is_empty() {{ return front == null; }}
}}
"""


def _own(make, prelude, end="", leaving=""):
    prelude = prelude.replace("END", end).replace("LEAVING", leaving)
    return Store(make, "@.push($)", "@.peek()", "@.pop()", "not @.is_empty()", "@.pop()", prelude)


def _c_linked(walk):
    prelude = C_LINKED.replace("    WALK\n", walk)
    return Store("Node *@ = NULL", "push(&@, $)", "@->data", "pop(&@)", "@ != NULL", "pop(&@)", prelude)


C_LINKED_STACK, C_LINKED_QUEUE = _c_linked(""), _c_linked("    while (*head) head = &(*head)->next;\n")
JAVA_LIST = "List<BOXED> @ = new ArrayList<>()"
JAVA_ANY = "not @.isEmpty()"
STACKS = {
    ("python", "list"): Store("@ = []", "@.append($)", "@[-1]", "@.pop()", "@", "@.pop()"),
    ("python", "library"): Store("@ = deque()", "@.appendleft($)", "@[0]", "@.popleft()", "len(@) > 0", "@.popleft()"),
    ("python", "own"): _own("@ = Store()", PYTHON_OWN, "-1"),
    ("python", "linked"): Store(
        "@ = None", "@ = Node($, @)", "@.data", "@ = @.link", "@ is not None", prelude=PYTHON_NODE
    ),
    ("c", "own"): Store(
        "Store @; @.top = 0", "push(&@, $)", "@.data[@.top - 1]", "pop(&@)", "@.top > 0", "pop(&@)", C_OWN_STACK
    ),
    ("c", "linked"): C_LINKED_STACK,
    ("cpp", "list"): Store("vector<TYPE> @", "@.push_back($)", "@.back()", "@.pop_back()", "not @.empty()"),
    ("cpp", "library"): Store("std::stack<TYPE> @", "@.push($)", "@.top()", "@.pop()", "not @.empty()"),
    ("cpp", "own"): _own("Store @", CPP_OWN, "last - 1", "--last"),
    ("cpp", "linked"): C_LINKED_STACK,
    ("java", "list"): Store(JAVA_LIST, "@.add($)", "@.get(@.size() - 1)", "@.remove(@.size() - 1)", JAVA_ANY),
    ("java", "library"): Store(
        "Stack<BOXED> @ = new Stack<>()", "@.push($)", "@.peek()", "@.pop()", JAVA_ANY, "@.pop()"
    ),
    ("java", "own"): _own("Store @ = new Store()", JAVA_OWN, "last - 1", "--last"),
    ("java", "linked"): Store(
        "Node @ = null", "@ = new Node($, @)", "@.data", "@ = @.link", "@ != null", "", JAVA_NODE
    ),
}
QUEUES = {
    ("python", "list"): Store("@ = []", "@.append($)", "", "", "@", "@.pop(0)"),
    ("python", "library"): Store("@ = deque()", "@.append($)", "", "", "@", "@.popleft()"),
    ("python", "own"): _own("@ = Store()", PYTHON_OWN, "0"),
    ("python", "linked"): _own("@ = Store()", PYTHON_LINKED_QUEUE),
    ("python", "heap"): Store("@ = []", "heapq.heappush(@, $)", "", "", "@", "heapq.heappop(@)"),
    ("c", "own"): Store(
        "Store @; @.front = @.rear = 0", "enqueue(&@, $)", "", "", "@.front != @.rear", "dequeue(&@)", C_OWN_QUEUE
    ),
    ("c", "linked"): C_LINKED_QUEUE,
    ("c", "heap"): Store("count = 0", "insert($)", "", "", "count > 0", "extract()", C_HEAP),
    ("cpp", "list"): Store("vector<TYPE> @", "@.push_back($)", "@.front()", "@.erase(@.begin())", "not @.empty()"),
    ("cpp", "library"): Store("std::queue<TYPE> @", "@.push($)", "@.front()", "@.pop()", "not @.empty()"),
    ("cpp", "own"): _own("Store @", CPP_OWN, "first", "first++"),
    ("cpp", "linked"): C_LINKED_QUEUE,
    ("cpp", "heap"): Store(
        "priority_queue<TYPE, vector<TYPE>, greater<TYPE>> @", "@.push($)", "@.top()", "@.pop()", "not @.empty()"
    ),
    ("java", "list"): Store(JAVA_LIST, "@.add($)", "", "", JAVA_ANY, "@.remove(0)"),
    ("java", "library"): Store("Queue<BOXED> @ = new LinkedList<>()", "@.offer($)", "", "", JAVA_ANY, "@.poll()"),
    ("java", "own"): _own("Store @ = new Store()", JAVA_OWN, "first", "first++"),
    ("java", "linked"): _own("Store @ = new Store()", JAVA_LINKED_QUEUE),
    ("java", "heap"): Store(
        "PriorityQueue<BOXED> @ = new PriorityQueue<>((a, b) -> ORDER)", "@.add($)", "", "", JAVA_ANY, "@.poll()"
    ),
}
# A scanned list: `next` is the entry at i, and `drop` removes the entry at best.
SCANNED = {
    "python": Store("@ = []", "@.append($)", "@[i]", "del @[best]", "len(@) > 0"),
    "c": Store(
        "ARRAY; int count = 0",
        "@[count++] = $",
        "@[i]",
        "count -= 1; for i in range(best, count):;     @[i] = @[i + 1]",
        "count > 0",
    ),
    "cpp": Store("vector<TYPE> @", "@.push_back($)", "@[i]", "@.erase(@.begin() + best)", "@.size() > 0"),
    "java": Store(JAVA_LIST, "@.add($)", "@.get(i)", "@.remove(best)", "@.size() > 0"),
}


class Entry:
    """Some whole numbers that are stored together."""

    def __init__(self, language, kind, fields):
        self.language, self.kind, self.fields = language, kind, fields
        library = "int[]" if language == "java" else "pair<int, int>" if len(fields) == 2 else "tuple<int, int, int>"
        self.type = {"struct": "Cell", "tuple": library, "path": "list"}.get(kind, "int")

    def made_of(self, values):
        listed = ", ".join(values)
        if self.kind == "struct":
            return {"c": f"(Cell){{{listed}}}", "cpp": f"Cell{{{listed}}}", "java": f"new Cell({listed})"}.get(
                self.language, f"Cell({listed})"
            )
        if self.kind == "tuple":
            return {"cpp": f"{self.type}({listed})", "java": f"new int[]{{{listed}}}"}.get(self.language, f"({listed})")
        return f"path + [({listed})]" if self.kind == "path" else listed

    def field(self, entry, index):
        if self.kind == "struct":
            return f"{entry}.{self.fields[index]}"
        if self.kind == "tuple" and self.language == "cpp":
            return f"{entry}.{('first', 'second')[index]}" if len(self.fields) == 2 else f"get<{index}>({entry})"
        return f"{entry}[{index}]" if self.kind == "tuple" else entry

    @property
    def order(self):
        """Compares the entries a and b. All fields count, so that every language's heap gives the same order."""
        *first, last = ((self.field("a", i), self.field("b", i)) for i in range(len(self.fields)))
        return "(" + "".join(f"{a} != {b} ? {a} - {b} : " for a, b in first) + " - ".join(last) + ")"

    def definition(self, is_ordered):
        if self.kind != "struct":
            return ""
        fields, listed = self.fields, ", ".join(self.fields)
        if self.language == "python":
            text = f"class Cell:\n    def __init__(self, {listed}):\n"
            text += "".join(f"        self.{field} = {field}\n" for field in fields)
            mine, others = (", ".join(f"{owner}.{field}" for field in fields) for owner in ("self", "other"))
            return text + f"\n    def __lt__(self, other):\n        return ({mine}) < ({others})\n" * is_ordered
        if self.language == "java":
            taken = ", ".join(f"int {field}" for field in fields)
            kept = " ".join(f"this.{field} = {field};" for field in fields)
            return f"static class Cell {{\n    int {listed};\n    Cell({taken}) {{ {kept} }}\n}}\n"
        if self.language == "c":
            return f"typedef struct {{ int {listed}; }} Cell;\n"
        greater = f"bool operator>(const Cell &a, const Cell &b) {{ return {self.order} > 0; }}\n"
        return f"struct Cell {{ int {listed}; }};\n" + greater * is_ordered


class Container:
    """Writes the lines that use one container."""

    def __init__(self, language, kind, is_queue, name, entry):
        self.language, self.kind, self.name, self.entry = language, kind, name, entry
        if kind == "array":
            self.store = ARRAY_QUEUE if is_queue else ARRAY_STACK
        else:
            self.store = SCANNED[language] if kind == "scanned" else (QUEUES if is_queue else STACKS)[language, kind]
        self.names = [f"{name}_{field}" for field in entry.fields] if entry.kind == "arrays" else [name]
        self.prelude = entry.definition(kind == "heap") + self.filled(self.store.prelude)
        self.has_any, self.next = self.filled(self.store.has_any), self.filled(self.store.next)

    def filled(self, text, name=None):
        kind = self.entry.type
        new = f"new int[{ROOM}][]" if kind == "int[]" else f"new {kind}[{ROOM}]"
        array = {"python": f"@ = [{0 if kind == 'int' else None}] * {ROOM}", "java": "TYPE[] @ = NEW"}
        words = {
            "ARRAY": array.get(self.language, f"TYPE @[{ROOM}]"),
            "NEW": new,
            "TYPE": kind,
            "BOXED": "Integer" if kind == "int" else kind,
            "ORDER": self.entry.order,
            "@": name or self.name,
        }
        for word, meaning in words.items():
            text = text.replace(word, meaning)
        return text

    def _lines(self, statements, values=("", "")):
        """With an array for each field, a statement that names the array is repeated for each."""
        return [
            self.filled(statement, name).replace("$", value)
            for statement in statements.split("; ")
            for name, value in zip(self.names if re.search("@|ARRAY", statement) else [""], values, strict=False)
        ]

    def make(self):
        return self._lines(self.store.make) + ["path = []"] * (self.entry.kind == "path")

    def put(self, values):
        lines = self._lines(self.store.put, values if self.entry.kind == "arrays" else [self.entry.made_of(values)])
        if self.store is ARRAY_STACK and self.language in ("c", "cpp"):  # a runaway search must not overwrite memory
            return [f"if top == {ROOM - 1}:", "    exit(1)", *lines]
        return lines

    def drop(self):
        return self._lines(self.store.drop)

    def look(self, names, source=None):
        """Copies the fields of the next entry to new variables."""
        entry, source = self.entry, source or self.next
        if entry.kind == "arrays":
            return [
                f"int {to} = {self.filled(self.store.next, name)}" for to, name in zip(names, self.names, strict=True)
            ]
        if entry.kind == "path":
            return [f"path = {source}", f"{', '.join(names)} = path[-1]"]
        if entry.kind == "number":
            return [f"int {names[0]} = {source}"]
        if self.language == "python" and entry.kind == "tuple":
            return [f"{', '.join(names)} = {source}"]
        return [f"{entry.type} cur = {source}", *(f"int {to} = {entry.field('cur', i)}" for i, to in enumerate(names))]

    def take(self, names):
        if self.kind == "scanned":
            best = self.next.replace("[i]", "[best]").replace("(i)", "(best)")
            return [
                "int best = 0",
                f"for i in range(1, {self.has_any.removesuffix(' > 0')}):",
                f"    if {self.entry.field(self.next, 0)} < {self.entry.field(best, 0)}:",
                "        best = i",
                *self.look(names, best),
                *self.drop(),
            ]
        return self.look(names, self.filled(self.store.take)) if self.store.take else [*self.look(names), *self.drop()]
