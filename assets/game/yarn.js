// The course of the thread: one curved piece for each pass over a cell, as in game/maze/yarn.py.

class Yarn {
  /** `onChange` is told each cell whose pieces change. */
  constructor(tables, pieces, onChange) {
    Object.assign(this, {tables, pieces, onChange});
    this.passes = [];
    this.byCell = new Map();
  }

  over(cell) { return this.byCell.get(cell) ?? []; }

  spriteOf({wayIn, laneIn, wayOut, laneOut}) {
    return this.pieces[[wayIn, laneIn, wayOut, laneOut]] ?? this.pieces[[wayIn, 0, wayOut, 0]] ?? 0;
  }

  wayBetween(source, target) {
    const [row, col] = this.tables.place(source), [nextRow, nextCol] = this.tables.place(target);
    const way = directionOf(nextRow - row, nextCol - col);
    return way < 0 ? JUMP : way;
  }

  push(cell) {
    const last = this.passes.at(-1);
    const pass = {order: this.passes.length, cell, wayIn: JUMP, laneIn: 0, wayOut: NOWHERE, laneOut: 0};
    if (last) {
      pass.wayIn = last.wayOut = this.wayBetween(last.cell, cell);
      if (pass.wayIn !== JUMP) pass.laneIn = last.laneOut = this.freeLane(last, cell);
      this.onChange(last.cell);
    }
    this.passes.push(pass);
    this.byCell.set(cell, [...this.over(cell), pass]);
    this.onChange(cell);
  }

  pop() {
    const {cell} = this.passes.pop(), last = this.passes.at(-1);
    this.over(cell).pop();
    this.onChange(cell);
    if (!last) return;
    Object.assign(last, {wayOut: NOWHERE, laneOut: 0});
    this.onChange(last.cell);
  }

  /** Make the yarn the first `count` of `cells`. It must already agree with them as far as both go. */
  layAlong(cells, count) {
    while (this.passes.length > count) this.pop();
    while (this.passes.length < count) this.push(cells[this.passes.length]);
  }

  /** The middle if it is free, or else the lane that the thread is in already, so that it does not weave. */
  freeLane(last, target) {
    const lanes = (from, to) =>
      this.over(from).filter(pass => this.passes[pass.order + 1]?.cell === to).map(pass => pass.laneOut);
    const taken = lanes(last.cell, target), oncoming = lanes(target, last.cell);
    const isFree = lane => !taken.includes(lane) && !oncoming.includes(-lane);
    return [0, last.laneIn, ...GAME.lanes].find(isFree) ?? last.laneIn;
  }
}
