// Keys, swipes, taps and the on-screen pad, each turned into directions.

// Keys are named by where they are, so WASD is in the same place on every keyboard.
const MOVE_KEYS = {
  ArrowUp: 0, ArrowDown: 1, ArrowLeft: 2, ArrowRight: 3, KeyW: 0, KeyS: 1, KeyA: 2, KeyD: 3,
  Numpad8: 0, Numpad2: 1, Numpad4: 2, Numpad6: 3, Numpad9: 4, Numpad3: 5, Numpad1: 6, Numpad7: 7,
};
// Times are in milliseconds.
const CHORD_TIME = 60;  // how long an arrow waits for a second one that would make it a diagonal
const FIRST_REPEAT = 230, REPEAT = 95;
const SWIPE = 24;  // in CSS pixels

/** The direction nearest to that vector. */
function directionToward(down, right, hasDiagonals) {
  const longer = Math.max(Math.abs(down), Math.abs(right));
  if (hasDiagonals) return directionOf(...[down, right].map(part => Math.abs(part) > 0.42 * longer ? Math.sign(part) : 0));
  return Math.abs(down) === longer ? directionOf(Math.sign(down), 0) : directionOf(0, Math.sign(right));
}

/** The moves that a click on a cell stands for: a way over plain floor with no detour, or else a straight line. */
function wayTo(walk, [row, col], hasDiagonals) {
  const {tables} = walk, {seen} = walk.thread, tried = new Set();
  const gap = state => {
    const [here, across] = tables.place(tables.cellOf(state));
    return [row - here, col - across];
  };
  const distance = state => Math.abs(gap(state)[0]) + Math.abs(gap(state)[1]);
  const isPlain = move => move.kind === "move" && move.cells.length === 1 && !move.chase.length;
  const search = state => {
    if (!distance(state)) return [];
    if (tried.has(state) || tables.wins.has(state) || tables.lookOf(state) !== tables.lookOf(walk.state)) return null;
    tried.add(state);
    for (const direction of tables.directions.filter(each => each < JUMP).reverse()) {
      const move = tables.attempt(state, direction);
      if (!isPlain(move) || move.back >= 0 || move.cost >= 2 * tables.unit || seen?.[move.cells[0]] === 0) continue;
      if (gap(move.state).some((part, axis) => Math.abs(part) > Math.abs(gap(state)[axis]))) continue;
      const rest = search(move.state);
      if (rest) return [direction, ...rest];
    }
    return null;
  };
  const direction = directionToward(...gap(walk.state), hasDiagonals), straight = [direction];
  for (let move = tables.attempt(walk.state, direction); isPlain(move); straight.push(direction)) {
    if (tables.wins.has(move.state) || DELTAS[direction].some((part, axis) => part && !gap(move.state)[axis])) break;
    move = tables.attempt(move.state, direction);
    if (!isPlain(move)) break;
  }
  return search(walk.state) ?? straight;
}

/** What is held down. A new press moves at once, and a held one moves again when the board is ready. */
class Steering {
  constructor(move, wake, hasDiagonals) {
    Object.assign(this, {move, wake, hasDiagonals, held: new Map(), way: [], isPending: false, delay: 0});
  }

  get direction() {
    const directions = [...this.held.values()], last = directions.at(-1);
    if (!this.hasDiagonals || directions.length < 2) return last;
    const sum = axis => Math.sign(DELTAS[last][axis] + DELTAS[directions.at(-2)][axis]);
    return sum(0) && sum(1) ? directionOf(sum(0), sum(1)) : last;
  }

  /** `source` names the key or the button. */
  press(source, direction, canChord) {
    this.way = [];
    const isChord = this.isPending && canChord;
    if (this.isPending && !isChord) this.fire();
    this.held.set(source, direction);
    if (canChord && this.hasDiagonals && this.held.size === 1) Object.assign(this, {isPending: true, delay: CHORD_TIME});
    else this.fire();
    this.wake();
  }

  release(source) {
    if (this.isPending && this.held.has(source)) this.fire();
    // Two keys are never let go at quite the same moment, and the later one must not move alone.
    if (this.held.delete(source)) this.delay = Math.max(this.delay, 2 * CHORD_TIME);
  }

  stop() {
    this.held.clear();
    Object.assign(this, {way: [], isPending: false});
  }

  follow(way) {
    this.way = way;
    this.step();
    this.wake();
  }

  fire() {
    Object.assign(this, {isPending: false, delay: FIRST_REPEAT});
    this.move(this.direction);
  }

  step() {
    this.delay = REPEAT;
    if (!this.move(this.way.length ? this.way.shift() : this.direction)) this.way = [];
  }

  /** Returns whether it needs another frame. */
  tick(elapsed, isReady) {
    if (!this.held.size && !this.way.length) return false;
    this.delay -= elapsed;
    if (this.delay <= 0 && this.isPending) this.fire();
    else if (this.delay <= 0 && isReady) this.step();
    return true;
  }
}

/** A swipe makes a move, and one more for each `stride()` pixels that it goes on. */
function listenForGestures(canvas, {onSwipe, onTap, stride}) {
  let touch = null;
  canvas.onpointerdown = event => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    touch = {x: event.clientX, y: event.clientY, hasSwiped: false};
  };
  canvas.onpointermove = event => {
    if (!touch || !event.isPrimary) return;
    const down = event.clientY - touch.y, right = event.clientX - touch.x;
    if (Math.hypot(down, right) < (touch.hasSwiped ? stride() : SWIPE)) return;
    touch = {x: event.clientX, y: event.clientY, hasSwiped: true};
    onSwipe(down, right);
  };
  canvas.onpointerup = event => {
    if (!event.isPrimary) return;
    if (touch && !touch.hasSwiped) onTap(event.clientX, event.clientY);
    touch = null;
  };
  canvas.onpointercancel = () => { touch = null; };
}

/** Four arrows stand as they do on a keyboard, and eight make a ring. */
function directionPad(directions, steering) {
  return element("div", {id: "pad"}, ...directions.filter(direction => direction < JUMP).map(direction => {
    const [down, right] = DELTAS[direction];
    const key = element("button", {type: "button", "aria-label": GAME.words.directions[direction]}, icon("forward"));
    key.style.gridArea = `${(steering.hasDiagonals ? down : Math.min(down, 0)) + 2} / ${right + 2}`;
    key.firstChild.style.rotate = `${Math.atan2(down, right)}rad`;
    key.onpointerdown = () => steering.press(key, direction, false);
    key.onpointerup = key.onpointerleave = key.onpointercancel = () => steering.release(key);
    key.oncontextmenu = event => event.preventDefault();
    // A click with no count comes from the keyboard or a screen reader.
    key.onclick = event => event.detail || event.pointerType || steering.move(direction);
    return key;
  }));
}
