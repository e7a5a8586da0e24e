// All that stands still on the board, kept in square chunks. A frame repaints only the chunks in which something changed.

const CHUNK_PIXELS = 256, MOST_CHUNKS = 400;
const NEAR = 8;  // a cell of fewer pixels than this is a plain square of colour

class Ground {
  constructor(tables, art) {
    Object.assign(this, {tables, art});
    this.thingAt = new Map(art.things.map(([cell], index) => [cell, index]));
    this.yarn = new Yarn(tables, GAME.yarns[art.yarn].pieces, cell => this.touch(cell));
    this.retreats = new Map();  // for each cell that the solver has left, the direction in which it had come
    this.swinging = new Map();  // for each gate that is moving, how far open it is
    this.seen = null;
    this.chunks = new Map();
    this.resize(NEAR);
    this.setLook(0);
  }

  resize(size) {
    this.size = size;
    this.span = Math.min(32, Math.max(3, Math.floor(CHUNK_PIXELS / size)));  // a chunk's side, in cells
    this.chunks.clear();
  }

  /** Returns the things that look different now. */
  setLook(look) {
    const before = this.dormant, after = this.dormant = new Set(this.art.dormant[look]);
    this.look = look;
    for (const chunk of this.chunks.values()) chunk.isStale = true;
    return before ? [...before, ...after].filter(thing => before.has(thing) !== after.has(thing)) : [];
  }

  /** Mark as stale whatever a change in that cell can show in. In fog, that is all that can be seen from it. */
  touch(cell) {
    const [row, col] = this.tables.place(cell), reach = this.tables.fog + 1, {span} = this;
    for (const chunk of this.chunks.values()) {
      const isNear = (first, place) => first - reach <= place && place < first + span + reach;
      chunk.isStale ||= isNear(chunk.top, row) && isNear(chunk.left, col);
    }
  }

  /** Fill the context's canvas. The board's top left corner is at (x, y). */
  draw(context, x, y, isLit) {
    const {span, size} = this, {width, height} = context.canvas;
    const first = offset => Math.max(0, Math.floor(-offset / size / span)) * span;
    for (let top = first(y); top < this.tables.rows && y + top * size < height; top += span) {
      for (let left = first(x); left < this.tables.cols && x + left * size < width; left += span) {
        context.drawImage(this.chunk(top, left, isLit).canvas, x + left * size, y + top * size);
      }
    }
  }

  chunk(top, left, isLit) {
    const key = `${top} ${left} ${isLit}`, side = (first, all) => Math.min(this.span, all - first) * this.size;
    const chunk = this.chunks.get(key) ??
      {top, left, isLit, isStale: true, canvas: newCanvas(side(left, this.tables.cols), side(top, this.tables.rows))};
    // A Map keeps its order, so the first chunk is the one that has gone unused for longest.
    this.chunks.delete(key);
    this.chunks.set(key, chunk);
    if (this.chunks.size > MOST_CHUNKS) this.chunks.delete(this.chunks.keys().next().value);
    if (chunk.isStale) {
      const {misses} = sprites;
      this.paint(chunk);
      chunk.isStale = sprites.misses > misses;
    }
    return chunk;
  }

  paint({canvas, top, left, isLit}) {
    const {art, size, span} = this, {rows, cols} = this.tables, context = canvas.getContext("2d", {alpha: false});
    context.setTransform(1, 0, 0, 1, -left * size, -top * size);
    context.fillStyle = isLit ? art.colours.floor : art.colours.fog;
    context.fillRect(left * size, top * size, canvas.width, canvas.height);
    // Art reaches past its own cell, so the ring of cells around the chunk is painted too.
    const cells = [];
    for (let row = Math.max(0, top - 1); row < Math.min(rows, top + span + 1); row++) {
      for (let col = Math.max(0, left - 1); col < Math.min(cols, left + span + 1); col++) cells.push(row * cols + col);
    }
    if (size < NEAR) return this.paintFar(context, cells, isLit);
    const put = (sprite, cell) =>
      sprites.draw(context, sprite, (cell % cols + 0.5) * size, (Math.floor(cell / cols) + 0.5) * size, size);
    if (isLit) {
      this.paintWalls(context, top, left);
      for (const cell of cells) put(art.terrain[cell], cell);
      for (const cell of cells) put(this.thingSprite(cell, true), cell);
    } else {
      for (const cell of cells) if (this.seen[cell]) put(art.memory[this.look][art.tiles[cell]], cell);
    }
    for (const cell of cells) put(art.retreats[this.retreats.get(cell)], cell);
    if (isLit) for (const cell of cells) put(this.thingSprite(cell, false), cell);
    const passes = cells.flatMap(cell => this.yarn.over(cell)).sort((one, other) => one.order - other.order);
    for (const pass of passes) put(this.yarn.spriteOf(pass), pass.cell);
  }

  /** Each corner between four cells has a sprite for the walls that meet there. */
  paintWalls(context, top, left) {
    const {art, size, span} = this, {rows, cols} = this.tables;
    const wall = (row, col) => col >= 0 && col < cols && art.tiles[row * cols + col] === "#";
    for (let row = top; row <= Math.min(rows, top + span); row++) {
      for (let col = left; col <= Math.min(cols, left + span); col++) {
        const shape = wall(row - 1, col - 1) + 2 * wall(row - 1, col) + 4 * wall(row, col - 1) + 8 * wall(row, col);
        sprites.draw(context, art.corners[shape], col * size, row * size, size);
      }
    }
  }

  paintFar(context, cells, isLit) {
    const {art, size} = this;
    for (const cell of cells) {
      const [row, col] = this.tables.place(cell);
      if (this.yarn.over(cell).length) context.fillStyle = art.colours.thread;
      else if (this.retreats.has(cell)) context.fillStyle = art.colours.retreat;
      else if (isLit || this.seen[cell]) context.fillStyle = art.far[art.tiles[cell]] ?? art.colours.floor;
      else continue;
      context.fillRect(col * size, row * size, size, size);
    }
  }

  kindOf(thing) { return this.art.kinds[this.art.things[thing][1]]; }

  /** A low thing lies under the solver's trails. */
  thingSprite(cell, isLow) {
    const thing = this.thingAt.get(cell);
    if (thing === undefined) return 0;
    const {faces, low, swing} = this.kindOf(thing), face = Number(this.dormant.has(thing));
    if (Boolean(low[face]) !== isLow) return 0;
    return this.swinging.has(thing) ? swing[Math.round(this.swinging.get(thing) * (swing.length - 1))] : faces[face];
  }
}
