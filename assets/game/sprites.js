// The window's own art. Each sprite is SVG, which is turned into pixels once for each size of cell.

function spriteUrl(sprite, box = GAME.sprites[sprite].slice(0, 4)) {
  const size = `width="${box[2]}" height="${box[3]}" viewBox="${box.join(" ")}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${GAME.sprites[sprite][4]}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

const spriteImage = (sprite, alt = "") => element("img", {src: spriteUrl(sprite, [-50, -50, 100, 100]), alt});

const newCanvas = (width, height) => Object.assign(document.createElement("canvas"), {width, height});

const sprites = {
  loads: new Map(),
  images: new Map(),
  bitmaps: new Map(),
  misses: 0,  // counts the draws that were skipped because the sprite was still loading
  onLoad() {},

  load(sprite) {
    if (!this.loads.has(sprite)) {
      const image = Object.assign(new Image(), {src: spriteUrl(sprite)});
      this.loads.set(sprite, new Promise(resolve => { image.onload = image.onerror = resolve; }).then(() => {
        this.images.set(sprite, image);
        this.onLoad();
      }));
    }
    return this.loads.get(sprite);
  },

  loadAll(list) { return Promise.all([...new Set(list)].filter(Boolean).map(sprite => this.load(sprite))); },

  /** Draw a sprite centred on (x, y), for cells of `size` pixels. Sprite 0 is empty. */
  draw(context, sprite, x, y, size, scale = 1) {
    if (!sprite) return;
    if (!this.images.has(sprite)) {
      this.misses++;
      this.load(sprite);
      return;
    }
    const key = size * GAME.sprites.length + sprite;
    if (!this.bitmaps.has(key)) this.bitmaps.set(key, this.rasterise(sprite, size));
    const {canvas, left, top} = this.bitmaps.get(key);
    context.drawImage(canvas, x + left * scale, y + top * scale, canvas.width * scale, canvas.height * scale);
  },

  rasterise(sprite, size) {
    const [x, y, width, height] = GAME.sprites[sprite].slice(0, 4).map(length => length * size / 100);
    const left = Math.floor(x), top = Math.floor(y);
    const canvas = newCanvas(Math.ceil(x + width) - left, Math.ceil(y + height) - top);
    canvas.getContext("2d").drawImage(this.images.get(sprite), x - left, y - top, width, height);
    return {canvas, left, top};
  },
};
