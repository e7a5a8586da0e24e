// The animation of one move or undo. It only shows what has already happened, so input never waits for it.

// Times are in milliseconds.
const STEP_TIME = 100, MUD_TIME = 35, LONGEST_SLIDE = 600, JUMP_TIME = 280, STRIDE_TIME = 150;
const HOP = 0.16;  // how high the Minotaur hops, in cells

const between = ([row, col], [nextRow, nextCol], share) => [row + (nextRow - row) * share, col + (nextCol - col) * share];

/** The ball goes along `path`, and then the Minotaur takes his strides. With none, he moves as the ball does. */
class Motion {
  /** `path` and `chase` are lists of [row, col], and each begins where its mover stood. */
  constructor(path, chase, {isJump, hasStrides, cost}) {
    Object.assign(this, {path, chase, isJump, hasStrides});
    const steps = path.length - 1;
    if (isJump) this.arrival = JUMP_TIME;
    else if (steps > 1) this.arrival = Math.min(LONGEST_SLIDE, 1.5 * STEP_TIME * Math.sqrt(steps));
    else this.arrival = STEP_TIME + MUD_TIME * Math.min(8, Math.max(0, cost - 1));
    this.end = this.arrival + (hasStrides ? STRIDE_TIME * (chase.length - 1) : 0);
    this.time = 0;
  }

  get share() { return Math.min(1, this.time / this.arrival); }
  get isOver() { return this.time >= this.end; }

  /** How many of the path's steps the ball has gone. */
  get progress() { return (this.isJump ? Math.round(this.share) : this.share) * (this.path.length - 1); }

  get ball() {
    const {path, progress} = this;
    return between(path[Math.floor(progress)], path[Math.ceil(progress)], progress % 1);
  }

  /** The ball shrinks into a portal, and grows out of the other portal. */
  get ballSize() { return this.isJump ? Math.abs(2 * this.share - 1) : 1; }

  get minotaur() {
    if (this.isOver) return this.chase.at(-1);
    if (!this.hasStrides) return between(this.chase[0], this.chase.at(-1), this.share);
    const strides = Math.max(0, this.time - this.arrival) / STRIDE_TIME, stride = Math.floor(strides);
    const share = Math.min(1, strides % 1 * 1.35);  // he stands for a moment, so that the steps can be counted
    const [row, col] = between(this.chase[stride], this.chase[stride + 1], share);
    return [row - HOP * Math.sin(Math.PI * share), col];
  }
}
