
// The controls: which frame is on show, and when the next one is due.

const SCROLL_KEYS = ["ArrowUp", "ArrowDown", "Home", "End"];
const SWIPE = 30; // pixels
const [reason, timeline, speed, play, board] = ["reason", "timeline", "speed", "play", "board"].map(byId);

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

const run = await unpack(byId("data").textContent);
const last = run.reasons.length - 1, makeElement = elementMaker(run.shapes);
const art = byId("art").appendChild(svgElement("defs"));
art.innerHTML = run.art;
const layers = Object.entries(run.films).flatMap(([name, film]) => mountFilm(byId(name), film, makeElement, art));
if (run.code) layers.push(new EntriesPanel(run.entries), new CodePanel(run.code));
const keepReasonHeight = heightKeeper(reason);
board.style.setProperty("--digits", `${run.grid.rows - 1}`.length);
new ResizeObserver(() => drawRulers(run.grid)).observe(byId("maze"));
let frame = 0, request = 0; // `request` is the animation frame that is waited for, while it plays

function show(wanted) {
  frame = Math.max(0, Math.min(last, wanted));
  reason.textContent = run.reasons[frame];
  reason.className = run.tones[frame];
  byId("stats").textContent = run.stats[frame];
  timeline.value = frame;
  for (const layer of layers) layer.show(frame);
  if (!reason.className) keepReasonHeight();
}

// A screen reader gets the reason for each step that the run stops at, and none of those that rush past.
function setPlaying(isPlaying) {
  cancelAnimationFrame(request);
  request = isPlaying ? requestAnimationFrame((now) => tick(now, now, 0)) : 0;
  reason.setAttribute("aria-live", isPlaying ? "off" : "polite");
  play.classList.toggle("playing", isPlaying);
  play.title = isPlaying ? play.dataset.pause : play.dataset.play;
  play.setAttribute("aria-label", play.title);
}

function seek(wanted) {
  setPlaying(false);
  show(wanted);
  timeline.setAttribute("aria-valuetext", run.stats[frame]);
}

function tick(now, before, owed) {
  const due = owed + (Math.min(now - before, 100) / 1000) * speed.value, count = Math.round(due);
  if (frame + count >= last) return seek(last);
  if (count > 0) show(frame + count);
  request = requestAnimationFrame((next) => tick(next, now, due - count));
}

function changeSpeed(by) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
}

const tenth = Math.ceil(last / 10);
const actions = {
  first: () => seek(0),
  back: () => seek(frame - 1),
  forward: () => seek(frame + 1),
  last: () => seek(last),
  play() {
    if (request) return seek(frame);
    setPlaying(true);
    if (frame === last) show(0);
  },
};
const keys = {
  " ": actions.play,
  Home: actions.first,
  End: actions.last,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  ",": actions.back,
  ".": actions.forward,
  "Shift+ArrowLeft": () => seek(frame - tenth),
  "Shift+ArrowRight": () => seek(frame + tenth),
  ArrowUp: () => changeSpeed(1),
  ArrowDown: () => changeSpeed(-1),
  "]": () => changeSpeed(1),
  "[": () => changeSpeed(-1),
};

for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", (event) => {
    action();
    if (event.detail) byId(id).blur(); // after a click with the pointer, Space still plays
  });
}
timeline.addEventListener("input", () => seek(timeline.valueAsNumber));
addEventListener("keydown", (event) => {
  const action = keys[(event.shiftKey ? "Shift+" : "") + event.key];
  const isTheControls = event.key === " " && event.target.matches("button, select");
  const isScrolling = SCROLL_KEYS.includes(event.key) && event.target.matches(".scrolls");
  if (!action || isTheControls || isScrolling || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action();
});

let pressedAt = null;
board.addEventListener("pointerdown", (event) => {
  pressedAt = event.isPrimary && event.button === 0 ? event.clientX : null;
});
board.addEventListener("pointerup", (event) => {
  if (pressedAt === null) return;
  const moved = event.clientX - pressedAt;
  pressedAt = null;
  (moved > SWIPE ? actions.forward : moved < -SWIPE ? actions.back : actions.play)();
});

speed.append(...run.speeds.map(([value, label]) => new Option(label, value)));
speed.value = run.speed;
timeline.max = last;
seek(run.opensAt);
