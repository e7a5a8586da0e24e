// Shows the frames that game/view/export/film.py recorded. It knows shapes and places, and nothing about mazes.

const CHECKPOINT = 64; // frames from one whole list of items to the next
const BACKDROP = 40; // items that never change, from which they are worth making into one image

function svgElement(name, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

// Gives a function that makes an item's element. Each shape is parsed once, when it is first seen.
function elementMaker(shapes) {
  const parsed = [], parser = svgElement("g");
  return ({ shape, x, y }) => {
    if (!parsed[shape]) {
      parser.innerHTML = shapes[shape];
      parsed[shape] = parser.firstChild;
    }
    const element = parsed[shape].cloneNode(true);
    element.setAttribute("transform", `translate(${x} ${y}) ${element.getAttribute("transform") ?? ""}`);
    return element;
  };
}

// For each frame, the splices that make its list of items from the list before.
function readSplices(edits, items) {
  const frames = [];
  for (let read = 0, used = 0; read < edits.length; ) {
    const splices = [];
    for (let left = edits[read++], at = 0; left > 0; left--) {
      const kept = edits[read++], removed = edits[read++], added = edits[read++];
      splices.push({ at: at + kept, removed, added: items.slice(used, (used += added)) });
      at += kept + added;
    }
    frames.push(splices);
  }
  return frames;
}

function applySplices(items, splices) {
  for (const { at, removed, added } of splices) items.splice(at, removed, ...added);
}

// Keeps the children of `group` the same as a frame's list of items.
class Layer {
  constructor(edits, added, makeElement, group, leastBackdrop = Infinity) {
    this.frames = readSplices(edits, added);
    this.makeElement = makeElement;
    this.checkpoints = [];
    this.elements = new Map(); // of the items on show
    const items = [];
    let still = Infinity; // how many items at the bottom never change
    this.frames.forEach((splices, frame) => {
      applySplices(items, splices);
      if (frame % CHECKPOINT === 0) this.checkpoints.push([...items]);
      still = Math.min(still, frame ? (splices[0]?.at ?? still) : items.length);
    });
    this.backdrop = still < leastBackdrop ? [] : items.slice(0, still);
    this.group = group;
  }

  show(frame) {
    const checkpoint = Math.floor(frame / CHECKPOINT), all = [...this.checkpoints[checkpoint]];
    for (let next = checkpoint * CHECKPOINT + 1; next <= frame; next++) applySplices(all, this.frames[next]);
    const items = all.slice(this.backdrop.length), wanted = new Set(items);
    for (const [item, element] of this.elements) {
      if (wanted.has(item)) continue;
      element.remove();
      this.elements.delete(item);
    }
    let above = null;
    for (const item of items.reverse()) {
      if (!this.elements.has(item)) this.elements.set(item, this.group.insertBefore(this.makeElement(item), above));
      above = this.elements.get(item);
    }
  }
}

// An image of its own is painted once. In the page, each of its parts would be visited in every frame.
function asImage(picture, art) {
  picture.append(art.cloneNode(true));
  const source = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}`;
  return Object.assign(new Image(), { src: source, alt: "", draggable: false });
}

// Fills the holder with a film's layers, and gives them.
function mountFilm(holder, { view, layers }, makeElement, art) {
  holder.style.setProperty("--shape", view[2] / view[3]);
  return layers.map(({ clip, edits, shapes, xs, ys }) => {
    const items = shapes.map((shape, index) => ({ shape, x: xs[index], y: ys[index] }));
    const layer = new Layer(edits, items, makeElement, svgElement("g"), BACKDROP), [x, y, width, height] = clip ?? view;
    const pictureOf = (elements) => {
      const picture = svgElement("svg", { viewBox: view.join(" "), role: "none" });
      const clipped = { x, y, width, height, viewBox: [x, y, width, height].join(" "), role: "none" };
      picture.appendChild(svgElement("svg", clipped)).append(...elements);
      return picture;
    };
    if (layer.backdrop.length) holder.append(asImage(pictureOf(layer.backdrop.map(makeElement)), art));
    holder.append(pictureOf([layer.group]));
    return layer;
  });
}
