// What Python packed into the page: the words, the art, and each level's table of states and moves.
"use strict";

// Directions are numbered as in game/maze/directions.py. Each delta is [rows down, columns right].
const DELTAS = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, 1], [1, 1], [1, -1], [-1, -1]];
const JUMP = 8, WAIT = 9, NOWHERE = 10;

let GAME;

/** The direction with that delta, or -1. */
const directionOf = (down, right) => DELTAS.findIndex(([rows, cols]) => rows === down && cols === right);

async function unpack(id) {
  const bytes = Uint8Array.from(atob(document.getElementById(id).textContent), letter => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const loadLevel = index => unpack(`level-${index}`);

/** The sentence with that key, in the page's language, with its placeholders filled. */
function say(key, values = {}) {
  const forms = GAME.words[key];
  const sentence = typeof forms === "string" ? forms : values.count === 1 ? forms.one : forms.other;
  return sentence.replace(/\{(\w+)\}/g, (placeholder, name) => values[name]);
}

/** Every rule of a level is a look-up here. A cell is `row * cols + col`. */
class Tables {
  constructor(tables) {
    Object.assign(this, tables);
    this.wins = new Set(tables.wins);
  }

  /** A column that is the same in every state has only one entry. */
  static read(column, state) { return column[column.length > 1 ? state : 0]; }

  cellOf(state) { return Tables.read(this.cell, state); }
  lookOf(state) { return Tables.read(this.look, state); }
  minotaurOf(state) { return Tables.read(this.minotaur, state); }
  hintOf(state) { return Tables.read(this.hint, state); }
  place(cell) { return [Math.floor(cell / this.cols), cell % this.cols]; }
  lengthText(length) { return (length / this.unit).toLocaleString("en", {maximumFractionDigits: 2}); }

  /** A move, a catch or a refusal. `cells` are those that the player enters, and `chase` are the Minotaur's. */
  attempt(state, direction) {
    const outcome = this.outcomes[Tables.read(this.moves[direction], state)];
    if (outcome.kind === "refusal") return outcome;
    return {
      ...outcome,
      direction,
      state: state + Tables.read(this.targets[direction], state),
      cells: outcome.cells.map(offset => this.cellOf(state) + offset),
      chase: outcome.chase.map(offset => this.minotaurOf(state) + offset),
    };
  }
}
