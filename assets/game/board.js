// The board's canvas: the ground, the fog, and all that moves. It asks for a frame only while something changes.

const EFFECT_TIMES = {bump: 140, burst: 420, swing: 200};  // in milliseconds
const SMALLEST_FIGURE = 16;  // in CSS pixels; the ball and the ends stay this large on a distant board
const FOG_FADE = 1.3;  // in cells

class Board {
  static loadArt(art) {
    const pieces = Object.entries(GAME.yarns[art.yarn].pieces).filter(([key]) => /^\d+,0,\d+,0$/.test(key));
    return sprites.loadAll([
      art.corners, art.terrain, art.ball, art.burst, Object.values(art.minotaur ?? {}),
      art.kinds.map(kind => [kind.faces, kind.swing]), art.memory.map(Object.values), pieces.map(entry => entry[1]),
    ].flat(3));
  }

  /** `onFrame` is given the milliseconds since the last frame, and returns whether it wants another. */
  constructor(canvas, tables, art, onFrame, onResize) {
    Object.assign(this, {canvas, tables, art, onFrame, onResize, motion: null, hint: null, effects: [], frames: 0});
    this.context = canvas.getContext("2d");
    this.ground = new Ground(tables, art);
    this.camera = new Camera(tables);
    this.lamp = newCanvas(1, 1);
    this.observer = new ResizeObserver(() => this.resize());
    this.observer.observe(canvas);
    sprites.onLoad = () => this.wake();
  }

  close() {
    this.observer.disconnect();
    cancelAnimationFrame(this.request);
    sprites.onLoad = () => {};
  }

  resize() {
    const {canvas, camera} = this, {width, height} = canvas.getBoundingClientRect();
    canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
    canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
    camera.resize(canvas.width, canvas.height, devicePixelRatio);
    if (camera.size !== this.ground.size) {
      sprites.bitmaps.clear();
      this.ground.resize(camera.size);
    }
    this.draw(0);
    this.onResize();
  }

  zoom(factor) {
    this.camera.zoom(factor);
    this.resize();
  }

  /** The cell under a point of the page, as [row, col]. It may be off the board. */
  placeAt(clientX, clientY) {
    const {left, top} = this.canvas.getBoundingClientRect(), {density} = this.camera;
    return this.camera.placeAt((clientX - left) * density, (clientY - top) * density);
  }

  pointOf(cell) {
    const {left, top} = this.canvas.getBoundingClientRect(), [x, y] = this.camera.pointOf(this.tables.place(cell));
    return [left + x / this.camera.density, top + y / this.camera.density];
  }

  /** Show a pose that has nothing to do with the last one. */
  reset(pose, retreats = new Map()) {
    Object.assign(this, {motion: null, hint: null, effects: [], mood: "calm", pose, cells: [...pose.cells]});
    Object.assign(this.ground, {retreats, seen: pose.seen});
    this.ground.swinging.clear();
    this.ground.chunks.clear();
    this.ground.yarn.layAlong([], 0);
    this.ground.yarn.layAlong(pose.cells, pose.cells.length);
    this.ground.setLook(pose.look);
    this.wake();
  }

  /** Show a pose whose thread is the last one's, made longer or shorter. `move` is the move made, if it was no undo. */
  show(pose, move = null, isInstant = false) {
    this.finishMotion();
    const {cells, tables} = this, laid = cells.length, before = this.pose;
    const path = pose.cells.length >= laid ? pose.cells.slice(laid - 1) : cells.slice(pose.cells.length - 1).reverse();
    for (let index = laid; index < pose.cells.length; index++) cells.push(pose.cells[index]);
    // A step that the Minotaur does not take needs no time.
    const chase = [before.minotaur, ...move?.chase ?? [], pose.minotaur].filter((cell, at, all) => cell !== all[at - 1]);
    this.motion = new Motion(path.map(cell => tables.place(cell)), chase.map(cell => tables.place(cell)), {
      isJump: path.length === 2 && this.ground.yarn.wayBetween(...path) === JUMP,
      hasStrides: Boolean(move?.chase.length) && chase.length > 1,
      cost: move?.cost ? move.cost / tables.unit : 1,
    });
    this.mood = !move?.chase.length ? "calm" : chase.length > 1 ? "hunting" : "stuck";
    Object.assign(this, {pose, hint: null, laidBefore: laid, laidAfter: pose.cells.length, isForward: Boolean(move)});
    if (isInstant || calm.matches) this.finishMotion();
    this.wake();
  }

  finishMotion() {
    if (!this.motion) return;
    this.arrive();
    this.motion = null;
    this.cells.length = this.laidAfter;
    this.ground.yarn.layAlong(this.cells, this.laidAfter);
  }

  /** What the move picked up, opened or revealed changes when the ball gets there. */
  arrive() {
    const {ground, pose} = this;
    ground.seen = pose.seen;
    if (ground.look === pose.look) return;
    for (const thing of ground.setLook(pose.look)) {
      const [cell] = this.art.things[thing];
      if (ground.kindOf(thing).swing.length) this.addEffect("swing", {thing, cell});
      else if (this.isForward && this.cells.includes(cell, this.laidBefore)) this.addEffect("burst", {cell});
    }
  }

  addEffect(kind, details) {
    if (!calm.matches) this.effects.push({kind, share: 0, ...details});
    this.wake();
  }

  wake() {
    this.request ??= requestAnimationFrame(time => {
      const elapsed = Math.min(100, time - (this.lastFrame ?? time - 16));
      const wantsMore = this.onFrame(elapsed);
      this.advance(elapsed);
      const isPanning = this.draw(elapsed);
      const goesOn = wantsMore || isPanning || this.motion || this.effects.length || this.wasMoving;
      // The frame after a motion ends lets `onFrame` see that it has.
      this.wasMoving = Boolean(this.motion);
      this.request = null;
      this.lastFrame = goesOn ? time : null;
      if (goesOn) this.wake();
    });
  }

  advance(elapsed) {
    const {motion, ground} = this;
    if (motion) {
      motion.time += elapsed;
      const gone = Math.sign(this.laidAfter - this.laidBefore) * motion.progress;
      ground.yarn.layAlong(this.cells, Math.floor(this.laidBefore + gone));
      if (motion.share === 1) this.arrive();
      if (motion.isOver) this.finishMotion();
      this.wasMoving = true;
    }
    for (const effect of this.effects) {
      const {kind, thing, cell} = effect, share = effect.share += elapsed / EFFECT_TIMES[kind];
      if (kind !== "swing") continue;
      if (share < 1) ground.swinging.set(thing, ground.dormant.has(thing) ? share : 1 - share);
      else ground.swinging.delete(thing);
      ground.touch(cell);
    }
    this.effects = this.effects.filter(effect => effect.share < 1);
  }

  get ball() {
    let [row, col] = this.motion?.ball ?? this.tables.place(this.cells.at(-1));
    for (const {direction, share} of this.effects.filter(effect => effect.kind === "bump")) {
      row += DELTAS[direction][0] * 0.14 * Math.sin(Math.PI * share);
      col += DELTAS[direction][1] * 0.14 * Math.sin(Math.PI * share);
    }
    return [row, col];
  }

  /** Returns whether the camera is still on its way. */
  draw(elapsed) {
    const {context, camera, ground, tables, ball} = this;
    if (!camera.size) return false;
    const isPanning = camera.follow(this.motion?.ball ?? tables.place(this.cells.at(-1)), elapsed);
    this.frames++;
    context.clearRect(0, 0, camera.width, camera.height);
    ground.draw(context, camera.x, camera.y, !ground.seen);
    if (ground.seen) this.drawLight(ball);
    this.roundCorners();
    this.drawFigures(ball);
    return isPanning;
  }

  roundCorners() {
    const {context, tables, camera: {x, y, size}} = this, box = [x, y, tables.cols * size, tables.rows * size];
    context.beginPath();
    context.rect(...box);
    context.roundRect(...box, 0.4 * size);
    context.globalCompositeOperation = "destination-out";
    context.fill("evenodd");
    context.globalCompositeOperation = "source-over";
  }

  /** The lit ground around the ball, fading into the fog. */
  drawLight(ball) {
    const {lamp, camera} = this, [x, y] = camera.pointOf(ball), radius = (this.tables.fog + 0.9) * camera.size;
    const left = Math.max(0, Math.floor(x - radius)), top = Math.max(0, Math.floor(y - radius));
    const side = Math.ceil(2 * radius) + 1;
    // Setting a canvas's size also clears it.
    Object.assign(lamp, {width: Math.min(side, camera.width), height: Math.min(side, camera.height)});
    const context = lamp.getContext("2d");
    this.ground.draw(context, camera.x - left, camera.y - top, true);
    const fade = context.createRadialGradient(x - left, y - top, radius - FOG_FADE * camera.size, x - left, y - top, radius);
    fade.addColorStop(0, "#000");
    fade.addColorStop(1, "#0000");
    Object.assign(context, {globalCompositeOperation: "destination-in", fillStyle: fade});
    context.fillRect(0, 0, lamp.width, lamp.height);
    this.context.drawImage(lamp, left, top);
  }

  drawFigures(ball) {
    const {context, camera, art, tables, motion, pose} = this, isFar = camera.size < NEAR;
    const size = isFar ? Math.round(SMALLEST_FIGURE * camera.density) : camera.size;
    const put = (sprite, place, scale) => sprites.draw(context, sprite, ...camera.pointOf(place), size, scale);
    if (isFar && !this.ground.seen) for (const [cell, sprite] of art.pins) put(sprite, tables.place(cell));
    if (motion && !motion.isJump) this.drawLooseEnd(ball);
    put(art.ball[Math.abs(Math.round(2 * (ball[0] + ball[1]))) % art.ball.length], ball, motion?.ballSize);
    if (pose.minotaur >= 0) {
      const place = motion?.minotaur ?? tables.place(pose.minotaur);
      const isInSight = !this.ground.seen || Math.hypot(place[0] - ball[0], place[1] - ball[1]) <= tables.fog + 0.5;
      if (isInSight) put(art.minotaur[pose.isCaught && !motion ? "caught" : this.mood], place);
    }
    for (const {kind, cell, share} of this.effects) {
      if (kind === "burst") put(art.burst[Math.floor(share * art.burst.length)], tables.place(cell));
    }
    if (this.hint !== null) put(art.hints[this.hint], ball);
  }

  /** The thread between its last cell and a ball that is on its way. */
  drawLooseEnd(ball) {
    const {context, camera} = this, {colour, width} = GAME.yarns[this.art.yarn];
    Object.assign(context, {strokeStyle: colour, lineWidth: width * camera.size / 100, lineCap: "round"});
    context.beginPath();
    context.moveTo(...camera.pointOf(this.tables.place(this.ground.yarn.passes.at(-1).cell)));
    context.lineTo(...camera.pointOf(ball));
    context.stroke();
  }
}
