
// What is text on the page: the rulers, the stack and the code. game/view/export/page_panels.py records the last two.

const RULER_STEPS = Array.from({ length: 30 }, (_, index) => [1, 2, 5][index % 3] * 10 ** Math.floor(index / 3));
const byId = (id) => document.getElementById(id);
const htmlElement = (name, properties) => Object.assign(document.createElement(name), properties);

// The labels keep their size however small the maze is, so a small maze has fewer of them.
function drawRulers({ rows, cols, cell, rim }) {
  const maze = byId("maze"), em = parseFloat(getComputedStyle(maze).fontSize), labels = [];
  const width = cols * cell + 2 * rim, height = rows * cell + 2 * rim;
  const scale = Math.min(maze.clientWidth / width, maze.clientHeight / height);
  const left = maze.offsetLeft + (maze.clientWidth - width * scale) / 2;
  const top = maze.offsetTop + (maze.clientHeight - height * scale) / 2;
  for (const [className, count, length] of [["row", rows, em], ["col", cols, 0.6 * em * `${cols - 1}`.length + 4]]) {
    const step = RULER_STEPS.find((step) => step * cell * scale >= length * (step === 1 ? 1 : 1.4)) ?? count;
    for (let index = 0; index < count; index += step) {
      const along = (rim + (index + 0.5) * cell) * scale;
      const [x, y] = className === "row" ? [left, top + along] : [left + along, top];
      labels.push(htmlElement("span", { className, textContent: index, style: `left:${x}px;top:${y}px` }));
    }
  }
  byId("rulers").replaceChildren(...labels);
}

// Gives a function that stops the box from shrinking again, so that what is around it stays still while the run plays.
function heightKeeper(box) {
  addEventListener("resize", () => (box.style.minHeight = ""));
  return () => (box.style.minHeight = `${box.getBoundingClientRect().height}px`);
}

class EntriesPanel {
  constructor({ edits, added, more, isStack }) {
    const items = added.map((innerHTML) => ({ innerHTML }));
    this.layer = new Layer(edits, items, (item) => htmlElement("li", item), byId("entries").firstChild);
    this.more = more;
    byId("entries").classList.toggle("stack", isStack);
  }

  show(frame) {
    this.layer.show(frame);
    byId("more").textContent = this.more[frame];
    byId("entries").scrollTop = 0;
  }
}

class CodePanel {
  constructor({ files, steps }) {
    Object.assign(this, { files, steps, lines: byId("lines"), lit: [] });
    new ResizeObserver(() => this.scrollToLine()).observe(this.lines);
  }

  show(frame) {
    const { file, lit, near = 1, where = "", isFault = false, variables = [] } = this.steps[frame];
    if (file !== this.file) {
      this.file = file;
      byId("file").textContent = this.files[file].name;
      this.lines.innerHTML = this.files[file].lines;
      this.lines.style.setProperty("--digits", `${this.lines.children.length}`.length);
    }
    for (const line of this.lit) line.className = "";
    this.lit = lit.map((number) => this.lines.children[number - 1]);
    for (const line of this.lit) line.className = "lit";
    this.line = this.lit[0] ?? this.lines.children[near - 1];
    byId("where").textContent = where;
    byId("source").classList.toggle("fault", isFault);
    byId("variables").replaceChildren(
      ...variables.map(([textContent, isNew]) => htmlElement("li", { textContent, className: isNew ? "changed" : "" })),
    );
    this.scrollToLine();
  }

  // `scrollIntoView` would also scroll a course page or a notebook that holds this page.
  scrollToLine() {
    if (!this.line) return;
    const { offsetTop, offsetHeight } = this.line, { scrollTop, clientHeight } = this.lines;
    if (offsetTop >= scrollTop && offsetTop + offsetHeight <= scrollTop + clientHeight) return;
    this.lines.scrollTop = offsetTop - Math.max(0, clientHeight - offsetHeight) / 2;
  }
}
