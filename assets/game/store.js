// Progress. A browser may refuse to store it, as it does in a sandboxed frame; then it lasts until the page is closed.

const store = {
  unsaved: new Map(),

  get(key) {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      return JSON.parse(localStorage.getItem(`clew:${key}`));
    } catch {
      return null;
    }
  },

  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(`clew:${key}`);
      else localStorage.setItem(`clew:${key}`, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
  },
};

/** `{stars, length}` of the best win, or null. The length is null if every win had help. */
const recordOf = level => store.get(`record:${level.key}`);

function keepWin(level, walk) {
  const old = recordOf(level) ?? {stars: 0, length: null};
  const length = walk.assisted ? old.length : Math.min(walk.length, old.length ?? Infinity);
  store.set(`record:${level.key}`, {stars: Math.max(old.stars, walk.stars), length});
}

const savedGameOf = level => store.get(`game:${level.key}`);

function keepGame(level, walk) {
  store.set(`game:${level.key}`, walk.won || !(walk.moves || walk.assisted) ? null : walk.saved());
}
