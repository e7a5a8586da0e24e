// The auto-solver: Python's depth-first search, played back one push or pop at a time.

const POP = -1;
const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 240, 960];  // steps a second
const EVERY_FRAME = 60, CALM_SPEED = 4, FASTEST_GLIDE = 8;
const STACK_SHOWN = 40;

/** The search after `index` of its steps. The first step pushes the start. */
class SolverRun {
  constructor(tables) {
    Object.assign(this, {tables, thread: new Thread(tables), retreats: new Map(), index: 1, isEmpty: false});
    this.last = this.thread.top;
  }

  get isOver() { return this.index >= this.tables.solver.steps.length; }
  get stack() { return this.isEmpty ? [] : this.thread.moves; }

  /** Returns the move if the step is a push, or else null. */
  step() {
    const {tables, thread} = this, step = tables.solver.steps[this.index++];
    if (step !== POP) {
      thread.push(this.last = tables.attempt(thread.top.state, step));
      return this.last;
    }
    // The ball needs somewhere to stand, so the start stays on the thread when it leaves the stack.
    this.isEmpty = thread.moves.length === 1;
    this.last = this.isEmpty ? thread.top : thread.pop();
    for (const cell of this.last.cells) this.retreats.set(cell, Math.min(JUMP, this.last.direction));
    return null;
  }

  cellText(cell) { return `(${this.tables.place(cell).join(", ")})`; }

  get sentence() {
    const {sentences, says} = this.tables.solver, cell = this.tables.cellOf(this.last.state);
    const sentence = sentences[says[this.index - 1]] ?? "";
    return sentence.replace(/\{(-?\d+)\}/g, (placeholder, offset) => this.cellText(cell + Number(offset)));
  }
}

/** Shows a run on the play screen's board, with its stack and its controls. */
class Watch {
  constructor(play) {
    Object.assign(this, {play, board: play.board, speed: calm.matches ? CALM_SPEED : EVERY_FRAME, owed: 0});
    this.depth = element("b");
    this.entries = element("ol", {reversed: ""});
    this.stack = element("aside", {id: "stack"}, element("h2", {}, say("stack"), " ", this.depth), this.entries);
    this.pause = button("pause", () => this.toggle(), {picture: "pause", style: "primary"});
    this.slower = button("slower", () => this.changeSpeed(-1), {picture: "minus"});
    this.faster = button("faster", () => this.changeSpeed(1), {picture: "plus"});
    this.back = button("stepBack", () => this.stepBack(), {picture: "back"});
    this.onward = button("step", () => this.stepOnce(), {picture: "forward"});
    this.rate = element("span", {class: "rate"});
    this.controls = element("div", {id: "player", class: "tools"}, this.back, this.pause, this.onward,
      this.slower, this.rate, this.faster, button("stop", () => play.stopWatching(), {picture: "close", key: "Esc"}));
    this.keys = {
      " ": () => this.toggle(), arrowleft: () => this.stepBack(), arrowright: () => this.stepOnce(),
      arrowdown: () => this.changeSpeed(-1), arrowup: () => this.changeSpeed(1),
      escape: () => play.stopWatching(), v: () => play.stopWatching(),
    };
    this.seek(1);
    this.setRunning(!this.run.isOver);
  }

  seek(index) {
    this.run = new SolverRun(this.play.tables);
    while (this.run.index < index) this.run.step();
    this.board.reset(this.run.thread.pose(), this.run.retreats);
  }

  setRunning(isRunning) {
    Object.assign(this, {isRunning, owed: 0});
    const action = isRunning ? "pause" : "play";
    this.pause.replaceChildren(icon(action), element("span", {class: "label"}, say(action)));
    this.pause.setAttribute("aria-label", this.pause.title = say(action));
    this.refresh();
    this.board.wake();
  }

  toggle() {
    if (this.run.isOver) this.seek(1);
    this.setRunning(!this.isRunning && !this.run.isOver);
  }

  changeSpeed(change) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + change] ?? this.speed;
    this.refresh();
  }

  step(isInstant) {
    const move = this.run.step();
    this.board.show(this.run.thread.pose(), move, isInstant);
  }

  stepOnce() {
    if (!this.run.isOver) this.step(false);
    this.setRunning(false);
  }

  stepBack() {
    this.seek(this.run.index - 1);
    this.setRunning(false);
  }

  /** Returns whether it needs another frame. */
  tick(elapsed) {
    if (!this.isRunning) return false;
    const due = elapsed * this.speed / 1000;
    // Up to 60 steps a second, a late frame skips nothing: every push and pop is seen.
    this.owed += this.speed > EVERY_FRAME ? due : Math.min(1, due);
    if (this.owed < 0.5) return true;
    for (; this.owed >= 0.5 && !this.run.isOver; this.owed--) this.step(this.speed > FASTEST_GLIDE);
    if (this.run.isOver) this.setRunning(false);
    else this.refresh();
    return this.isRunning;
  }

  refresh() {
    const {run, play} = this, {tables} = play, isSolved = run.isOver && tables.solver.solved;
    this.depth.textContent = run.stack.length;
    this.entries.replaceChildren(...run.stack.slice(-STACK_SHOWN).reverse()
      .map(move => element("li", {}, run.cellText(tables.cellOf(move.state)))));
    this.rate.textContent = `${this.speed}/s`;
    enable(this.slower, this.speed > SPEEDS[0]);
    enable(this.faster, this.speed < SPEEDS.at(-1));
    enable(this.back, run.index > 1);
    enable(this.onward, !run.isOver);
    // A screen reader cannot keep up with a run, so it reads only the step at which the run stops.
    play.message.setAttribute("aria-live", this.isRunning ? "off" : "polite");
    play.tell(run.sentence, isSolved ? "good" : run.isOver ? "bad" : "");
    play.showThread(run.thread, isSolved ? run.stack.length - 1 : null, run.isOver && !isSolved);
  }
}
