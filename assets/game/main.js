// Chooses the screen from the address: `#name` is a level, and anything else is the list.

const app = {
  levels: [],
  level: undefined,  // the level that is open or opening, or null for the list
  play: null,

  go(level) {
    if (!level && this.levels.length === 1) return;
    this.show(level);
    location.hash = level ? encodeURIComponent(level.name) : "";
  },

  followAddress() {
    const name = new URLSearchParams(`name=${location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("name");
    this.show(this.levels.length === 1 ? this.levels[0] : this.levels.find(level => level.name === name) ?? null);
  },

  async show(level) {
    if (level === this.level) return;
    this.level = level;
    const data = level && await loadLevel(level.index);
    if (level) await Board.loadArt(data.art);
    // The player may have gone elsewhere while this level loaded.
    if (level !== this.level) return;
    const left = this.play?.level, isFirst = !document.body.dataset.screen;
    this.play?.close();
    this.play = level && new Play(level, data);
    document.getElementById("app").replaceChildren(level ? this.play.root : levelList());
    Object.assign(document.body.dataset, {screen: level ? "play" : "levels", level: level?.name ?? ""});
    if (level) {
      // A game in a frame must not take the keys from the page around it until somebody turns to it.
      if (!isFirst || self === top) this.play.focus();
    } else {
      document.title = say("title", {name: GAME.title});
      document.querySelectorAll(".card")[this.levels.indexOf(left)]?.focus();
    }
  },

  async start() {
    GAME = await unpack("game");
    this.levels = GAME.packs.flatMap(pack => pack.levels);
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("keydown", event => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.play) this.play.onKey(event);
      else moveAmongCards(event);
    });
    addEventListener("keyup", event => this.play?.steering.release(event.code));
    addEventListener("blur", () => this.play?.steering.stop());
    addEventListener("pagehide", () => this.play?.save());
    document.addEventListener("visibilitychange", () => this.play?.save());
    this.followAddress();
  },
};

// A page that was cut short, or a browser that is too old, shows the reason and not an empty screen.
addEventListener("unhandledrejection", ({reason}) => {
  document.getElementById("app").prepend(element("p", {id: "fault", role: "alert"}, String(reason)));
});

app.start();
