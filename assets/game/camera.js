// Which part of the board is shown, and how large. Lengths are in the canvas's own pixels.

// These are a cell's sides in CSS pixels. A board whose cells would be too small to play is followed instead of fitted.
const SMALLEST_FITTED = 11, FOLLOWED = 28, LARGEST = 88;
const FOLLOW_TIME = 110;  // milliseconds in which the camera closes most of the way to the ball

class Camera {
  constructor({rows, cols}) {
    Object.assign(this, {rows, cols, chosen: null, centre: null});
  }

  /** The sides of the canvas, and how many of its pixels make a CSS pixel. */
  resize(width, height, density) {
    const fitted = Math.max(1, Math.min(LARGEST * density, width / this.cols, height / this.rows));
    const usual = fitted >= SMALLEST_FITTED * density ? fitted : FOLLOWED * density;
    const size = Math.max(fitted, Math.min(LARGEST * density, this.chosen ? this.chosen * density : usual));
    // An even size puts both the corners and the centres of cells on whole pixels.
    Object.assign(this, {width, height, density, size: size < NEAR ? Math.floor(size) : 2 * Math.floor(size / 2)});
    this.canZoomOut = size > fitted;
    this.canZoomIn = size < LARGEST * density;
    this.centre = null;
  }

  zoom(factor) {
    this.chosen = Math.max(this.size * factor, factor > 1 ? this.size + 2 : 1) / this.density;
  }

  /** Move towards the ball for that many milliseconds. Returns whether there is further to go. */
  follow([row, col], elapsed) {
    const within = (place, cells, pixels) => {
      const half = pixels / this.size / 2;
      return cells <= 2 * half ? cells / 2 : Math.max(half, Math.min(cells - half, place + 0.5));
    };
    const goal = [within(row, this.rows, this.height), within(col, this.cols, this.width)];
    const gap = this.centre ? Math.hypot(goal[0] - this.centre[0], goal[1] - this.centre[1]) * this.size : 0;
    const isThere = gap < 0.5 || calm.matches;
    // However fast the ball goes, it stays in sight.
    const share = Math.max(1 - Math.exp(-elapsed / FOLLOW_TIME), 1 - Math.min(this.width, this.height) / 3 / gap);
    this.centre = isThere ? goal : between(this.centre, goal, share);
    this.x = Math.round(this.width / 2 - this.centre[1] * this.size);
    this.y = Math.round(this.height / 2 - this.centre[0] * this.size);
    return !isThere;
  }

  pointOf([row, col]) { return [this.x + (col + 0.5) * this.size, this.y + (row + 0.5) * this.size]; }
  placeAt(x, y) { return [Math.floor((y - this.y) / this.size), Math.floor((x - this.x) / this.size)]; }
}
