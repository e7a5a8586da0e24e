// The screen on which a level is played.

const ZOOM = 1.4;
const SAVE_DELAY = 500;  // milliseconds

class Play {
  constructor(level, {tables, art}) {
    Object.assign(this, {level, art, tables: new Tables(tables), watch: null, card: null, win: null, badge: -1});
    this.walk = new Walk(this.tables);
    this.earlier = [];  // the walks that undo reaches, across a restart
    this.later = [];  // the walks that redo reaches
    this.next = app.levels[app.levels.indexOf(level) + 1];
    this.hasDiagonals = tables.directions.some(direction => direction > 3 && direction < JUMP);
    this.steering = new Steering(direction => this.move(direction), () => this.board.wake(), this.hasDiagonals);
    this.build();
    this.board = new Board(this.canvas, this.tables, art, elapsed => this.tick(elapsed), () => this.refreshZoom());
    listenForGestures(this.canvas, {
      onSwipe: (down, right) => this.steering.follow([directionToward(down, right, this.hasDiagonals)]),
      onTap: (x, y) => this.tap(this.board.placeAt(x, y)),
      // Where a move can be a slide or the Minotaur's turn, a long swipe is still one move.
      stride: () => tables.outcomes.some(outcome => outcome.cells?.length > 1 || outcome.chase?.length)
        ? Infinity : Math.max(1.5 * SWIPE, this.board.camera.size / devicePixelRatio),
    });
    const saved = savedGameOf(level);
    if (saved) this.walk.replay(saved);
    this.changeWalk(this.walk, this.walk.moves ? say("resumed") : level.hint);
  }

  build() {
    const {level, art, tables} = this, how = say(matchMedia("(pointer: coarse)").matches ? "howTouch" : "howKeys");
    this.keys = {
      u: () => this.undo(), z: () => this.undo(), backspace: () => this.undo(), y: () => this.redo(),
      r: () => this.restart(), h: () => this.askForHint(), v: () => this.startWatching(),
      i: () => this.explain(this.badge + 1), n: () => this.next && app.go(this.next), escape: () => app.go(null),
      " ": event => this.jumpOrWait(event.shiftKey), enter: () => this.card?.querySelector("button").click(),
    };
    const tool = (action, picture, key) => button(action, this.keys[key.toLowerCase()], {picture, key});
    const special = (action, direction) =>
      tables.directions.includes(direction) ? button(action, () => this.move(direction), {style: "worded"}) : "";
    this.buttons = {
      undo: tool("undo", "undo", "U"), redo: tool("redo", "redo", "Y"), restart: tool("restart", "first", "R"),
      hint: tool("hint", "help", "H"), solve: tool("solve", "play", "V"),
    };
    this.zoomOut = button("zoomOut", () => this.board.zoom(1 / ZOOM), {picture: "minus", style: "bare"});
    this.zoomIn = button("zoomIn", () => this.board.zoom(ZOOM), {picture: "plus", style: "bare"});
    this.canvas = element("canvas", {
      id: "board", tabindex: 0, role: "application", "aria-label": `${level.title}. ${how}`,
    });
    this.length = element("b", {id: "length"});
    this.helped = element("span", {id: "helped"}, say("helped"));
    this.message = element("p", {id: "message", "aria-live": "polite", "data-hint": level.hint});
    this.spoken = element("p", {class: "unseen", role: "status"});
    this.inventory = element("div", {id: "inventory"});
    const badges = art.badges.map((badge, index) => badgeButton(badge, () => this.explain(index)));
    const header = element("header", {},
      app.levels.length > 1 ? button("levels", this.keys.escape, {picture: "back", style: "bare"}) : "",
      element("h1", {}, level.title, element("small", {}, level.author)), this.helped,
      element("p", {class: "figures"}, element("span", {}, say("thread"), this.length),
        element("span", {}, say("par"), element("b", {id: "par"}, level.par || "–"))));
    this.stage = element("div", {id: "stage"}, this.canvas);
    this.footer = element("footer", {},
      element("div", {id: "line"}, this.message, this.inventory),
      element("div", {id: "badges"}, ...badges, element("span", {class: "how"}, how)),
      element("div", {id: "zoom"}, this.zoomOut, this.zoomIn),
      directionPad(tables.directions, this.steering),
      element("div", {id: "tools", class: "tools"}, special("jump", JUMP), special("wait", WAIT), ...Object.values(this.buttons)));
    this.root = element("main", {id: "play"}, header, this.stage, this.footer, this.spoken);
    // After a click on a button, Space should go to the game again, and not to that button.
    this.root.onclick = event => event.detail && !this.card && this.focus();
  }

  focus() { this.canvas.focus({preventScroll: true}); }

  close() {
    this.save();
    this.board.close();
  }

  /** Only a game that has changed is saved, so that an idle tab does not overwrite another tab's. */
  save() {
    if (!this.saving) return;
    clearTimeout(this.saving);
    this.saving = null;
    keepGame(this.level, this.walk);
  }

  onKey(event) {
    const key = event.key.toLowerCase(), direction = MOVE_KEYS[event.code];
    if (event.target.closest("button") && (key === " " || key === "enter")) return;
    if (key === "+" || key === "=") this.zoomIn.click();
    else if (key === "-") this.zoomOut.click();
    else if (this.watch && key in this.watch.keys) this.watch.keys[key]();
    else if (this.watch) return;
    else if (direction !== undefined) event.repeat || this.steering.press(event.code, direction, direction < 4);
    else if (event.code === "Numpad5") this.jumpOrWait(event.shiftKey);
    else if (!(key in this.keys)) return;
    // Only undo and redo repeat, and they stop before they cross a restart.
    else if (!event.repeat || (key === "y" ? this.walk.canRedo : /^(u|z|backspace)$/.test(key) && this.walk.canUndo)) {
      this.keys[key](event);
    }
    event.preventDefault();
  }

  tick(elapsed) {
    if (this.watch) return this.watch.tick(elapsed);
    const {motion} = this.board;
    if (this.win && !this.card && !motion) this.showWin();
    return this.steering.tick(elapsed, !motion || motion.end - motion.time <= elapsed / 2);
  }

  /** Returns whether the move was made. */
  move(direction) {
    const {walk} = this, {moves, caught} = walk;
    if (walk.won || this.watch) return false;
    const obstacle = walk.move(direction);
    if (!obstacle) {
      this.later = [];
      this.showMove(walk.moves > moves ? walk.history[moves] : null);
    } else if (walk.caught !== caught) {
      this.showMove(obstacle);
    } else {
      if (direction < JUMP && !caught && !this.board.effects.length) this.board.addEffect("bump", {direction});
      if (obstacle.says) this.tell(obstacle.says, "bad");
      else this.spoken.textContent = obstacle.name;
    }
    return !obstacle;
  }

  jumpOrWait(prefersWait) {
    const {tables, walk} = this, canJump = tables.attempt(walk.state, JUMP).kind !== "refusal";
    if (tables.directions.includes(WAIT) && (prefersWait || !canJump)) this.move(WAIT);
    else if (tables.directions.includes(JUMP)) this.move(JUMP);
  }

  tap([row, col]) {
    const {tables, walk} = this, isOnBoard = row >= 0 && row < tables.rows && col >= 0 && col < tables.cols;
    const cell = isOnBoard ? row * tables.cols + col : -1;
    if (this.watch) this.watch.toggle();
    else if (walk.won) return;
    else if (walk.caught) this.undo();
    else if (cell === walk.cell) this.jumpOrWait(false);
    else if (tables.attempt(walk.state, JUMP).cells?.[0] === cell) this.move(JUMP);
    else this.steering.follow(wayTo(walk, [row, col], this.hasDiagonals));
  }

  undo() {
    this.steering.stop();
    if (this.walk.canUndo) {
      this.walk.undo();
      this.showMove(null);
    } else if (this.earlier.length) {
      this.later.push(this.walk);
      this.changeWalk(this.earlier.pop(), say("unrestarted"));
    }
  }

  redo() {
    const {walk} = this;
    this.steering.stop();
    if (this.later.length && !walk.canRedo) {
      this.earlier.push(walk);
      this.changeWalk(this.later.pop(), say("restarted"));
    } else if (walk.canRedo) {
      walk.redo();
      this.showMove(walk.history[walk.moves - 1]);
    }
  }

  restart() {
    if (!this.walk.canUndo && !this.walk.assisted) return;
    this.earlier.push(this.walk);
    this.later = [];
    this.changeWalk(new Walk(this.tables), say("restarted"));
  }

  askForHint() {
    if (this.walk.won) return;
    const {direction, undos} = this.walk.hint();
    if (direction !== undefined) this.tell(GAME.words.hints[direction], "good");
    else this.tell(undos ? say("trapped", {count: undos}) : say("noRoute"), "bad");
    this.walk.assisted ||= direction !== undefined || Boolean(undos);
    this.board.hint = direction ?? null;
    this.board.wake();
    this.refresh();
  }

  /** Past the last badge, the level's own message comes back. */
  explain(index) {
    const badge = this.art.badges[index];
    this.tell(badge ? badge.sentence : this.level.hint);
    this.badge = badge ? index : -1;
  }

  startWatching() {
    if (this.walk.won) return;
    this.steering.stop();
    this.watch = new Watch(this);
    this.stage.append(this.watch.stack);
    this.footer.append(this.watch.controls);
    this.root.classList.add("watching");
    this.focus();
  }

  stopWatching() {
    this.watch.stack.remove();
    this.watch.controls.remove();
    this.watch = null;
    this.root.classList.remove("watching");
    this.message.setAttribute("aria-live", "polite");
    this.changeWalk(this.walk, this.level.hint);
    this.focus();
  }

  changeWalk(walk, message) {
    this.walk = walk;
    this.steering.stop();
    this.board.reset(walk.thread.pose(walk.caught));
    this.tell(walk.caught ? walk.caught.says : message, walk.caught ? "bad" : "");
    this.refresh();
  }

  /** `move` is null after an undo. */
  showMove(move) {
    const {walk, art, tables} = this;
    this.board.show(walk.thread.pose(walk.caught), move);
    if (walk.caught) this.tell(say("caught"), "bad");
    else if (art.tiles[walk.cell] === "E" && !walk.won) this.tell(shutExitSentence(art, tables.lookOf(walk.state)));
    else this.tell(this.level.hint);
    if (walk.caught || walk.won) this.steering.stop();
    this.spoken.textContent = `(${tables.place(walk.cell).join(", ")})`;
    this.refresh();
  }

  tell(text, tone = "") {
    if (this.message.textContent !== text) this.message.replaceChildren(element("span", {}, text));
    this.message.className = tone;
  }

  refresh() {
    const {walk, buttons} = this;
    enable(buttons.undo, walk.canUndo || this.earlier.length > 0);
    enable(buttons.redo, walk.canRedo || this.later.length > 0);
    enable(buttons.restart, walk.canUndo || walk.assisted);
    this.helped.hidden = !walk.assisted;
    this.showThread(walk.thread, walk.won ? walk.moves : null, this.tables.par === null);
    if (walk.won && !this.win) {
      this.win = winSentences(walk, recordOf(this.level));
      keepWin(this.level, walk);
    } else if (!walk.won && this.win) {
      this.card?.remove();
      this.win = this.card = null;
      this.root.classList.remove("won");
      this.focus();
    }
    // The first refresh only shows the game as it was found.
    if (this.root.isConnected) this.saving ??= setTimeout(() => this.save(), SAVE_DELAY);
  }

  refreshZoom() {
    enable(this.zoomIn, this.board.camera.canZoomIn);
    enable(this.zoomOut, this.board.camera.canZoomOut);
  }

  /** `moves` are those of a finished route, or null. */
  showThread(thread, moves, hasNoRoute) {
    const look = this.tables.lookOf(thread.top.state);
    if (look !== this.look) this.inventory.replaceChildren(...inventoryItems(this.art, this.look = look));
    this.length.textContent = this.tables.lengthText(thread.length);
    const title = say(moves !== null ? "titleSolved" : hasNoRoute ? "titleNoRoute" : "title", {name: this.level.title, moves});
    if (document.title !== title) document.title = title;
  }

  showWin() {
    const choices = [
      this.next && button("next", this.keys.n),
      app.levels.length > 1 && button("levels", this.keys.escape),
      button("again", this.keys.r),
    ].filter(Boolean);
    this.card = winCard(this.walk, this.win, choices);
    this.footer.append(this.card);
    this.root.classList.add("won");
    this.spoken.textContent = `${say("solved")} ${GAME.words.stars[this.walk.stars]}. ${this.win}`;
    this.board.addEffect("burst", {cell: this.walk.cell});
    choices[0].focus({preventScroll: true});
  }
}
