// A player's way through a level, as in game/play/walk.py. What each move does comes from the tables.

/** A stack of moves, and the cells that they lie along. */
class Thread {
  constructor(tables) {
    this.tables = tables;
    this.moves = [];
    this.cells = [];
    this.length = 0;
    this.seen = tables.fog ? new Uint8Array(tables.rows * tables.cols) : null;
    this.push({state: 0, cells: [tables.cellOf(0)], chase: [], cost: 0, direction: JUMP});
  }

  get top() { return this.moves.at(-1); }

  push(move) {
    this.moves.push(move);
    this.length += move.cost;
    for (const cell of move.cells) {
      this.cells.push(cell);
      this.lookFrom(cell);
    }
  }

  pop() {
    const move = this.moves.pop();
    this.length -= move.cost;
    this.cells.length -= move.cells.length;
    return move;
  }

  lookFrom(cell) {
    const {rows, cols, sight} = this.tables, [row, col] = this.tables.place(cell);
    for (const [down, reach] of sight) {
      if (row + down < 0 || row + down >= rows) continue;
      const first = (row + down) * cols;
      this.seen.fill(1, first + Math.max(0, col - reach), first + Math.min(cols, col + reach + 1));
    }
  }

  /** What is drawn of the thread's end. `caught` is the move on which the Minotaur caught the player, if he has. */
  pose(caught = null) {
    const {state} = this.top;
    return {
      cells: caught ? [...this.cells, ...caught.cells] : this.cells,
      look: caught ? caught.look : this.tables.lookOf(state),
      minotaur: caught?.chase.at(-1) ?? this.tables.minotaurOf(state),
      isCaught: Boolean(caught),
      seen: this.tables.wins.has(state) ? null : this.seen,
    };
  }
}

// In a move's `back`, this means that the move before it says which direction takes both back.
const ASK_EARLIER = -2;

/** Every move that the player has made, and a cursor: undo and redo move the cursor. */
class Walk {
  constructor(tables) {
    this.tables = tables;
    this.thread = new Thread(tables);
    this.history = [];
    this.moves = 0;
    this.caught = null;
    this.assisted = false;
  }

  get state() { return this.thread.top.state; }
  get cell() { return this.tables.cellOf(this.state); }
  get length() { return this.thread.length; }
  get cost() { return this.length / this.tables.unit; }
  get won() { return this.tables.wins.has(this.state); }
  get canUndo() { return Boolean(this.moves || this.caught); }
  get canRedo() { return this.moves < this.history.length && !this.caught; }
  get stars() { return this.assisted ? 0 : 1 + this.tables.stars.filter(most => this.length <= most).length; }

  /** Null if the move was made, or else what was in the way. */
  move(direction) {
    if (this.caught) return this.caught;
    const outcome = this.tables.attempt(this.state, direction);
    if (outcome.kind === "catch") return this.caught = outcome;
    if (outcome.kind === "refusal") return this.stepBack(direction) ? null : outcome;
    this.history.length = this.moves;
    this.history.push(outcome);
    this.redo();
    return null;
  }

  /** Where the thread cannot be retraced, a step back along it is an undo. */
  stepBack(direction) {
    let last = this.moves - 1;
    while (this.history[last]?.back === ASK_EARLIER) last--;
    if (this.history[last]?.back !== direction) return false;
    while (this.moves > last) this.undo();
    return true;
  }

  undo() {
    if (this.caught) {
      this.caught = null;
    } else if (this.moves) {
      const {woundBack} = this.history[--this.moves];
      if (woundBack) this.thread.push(woundBack);
      else this.thread.pop();
    }
  }

  redo() {
    if (!this.canRedo) return;
    const move = this.history[this.moves++];
    if (this.thread.moves.at(-2)?.state === move.state) move.woundBack = this.thread.pop();
    else this.thread.push(move);
  }

  /** `{direction}` of the best move, or in a trap the `{undos}` that lead out of it, or `{}` if there is no route. */
  hint() {
    for (let moves = this.moves; moves >= 0; moves--) {
      const direction = this.tables.hintOf(moves ? this.history[moves - 1].state : 0);
      const undos = this.moves - moves + (this.caught ? 1 : 0);
      if (direction >= 0) return undos ? {undos} : {direction};
    }
    return {};
  }

  saved() {
    return {directions: this.history.map(move => move.direction).join(""), moves: this.moves, assisted: this.assisted};
  }

  replay({directions, moves, assisted}) {
    for (const direction of directions) if (this.won || this.move(Number(direction))) break;
    while (this.caught || this.moves > moves) this.undo();
    this.assisted = assisted;
  }
}
