// What changes on the board: digits, notes and tints in its SVG, and a labelled element a cell.

import { bit } from "./game.js";
import { byId } from "./page.js";

export class Board {
  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    this.puzzle = game.puzzle;
    const { side, origin, cell } = this.puzzle.measures;
    const share = (/** @type {number} */ length) => `${(100 * length) / side}%`;
    /** @type {HTMLElement[]} */
    const rows = [];
    this.elements = this.puzzle.places.map(([row, column]) => {
      rows[row] ??= withRole("row", byId("cells"));
      const element = withRole("gridcell", rows[row]);
      element.setAttribute("aria-colindex", `${column + 1}`);
      const [left, top] = [column, row].map((line) => share(origin + line * cell));
      Object.assign(element.style, { left, top, width: share(cell), height: share(cell) });
      return element;
    });
  }

  /** @param {number} selected a cell, or -1 @param {Set<number>} clashes @param {Hint | null} hint */
  draw(selected, clashes, hint) {
    const { game } = this;
    const wrong = new Set(hint?.wrong ?? clashes);
    const chosen = hint || game.progress.solved ? -1 : selected;
    const same = game.cells.filter((cell) => game.digit(cell) === (game.digit(chosen) || null));
    const tints = { seen: game.seen(chosen), lit: hint?.look ?? same, wrong: [...wrong] };
    const tinted = Object.entries(tints).map(([name, cells]) => this.tint(cells, name));
    byId("under").innerHTML = hint?.step?.under ?? tinted.join("");
    byId("arrows").innerHTML = hint?.step?.arrows ?? "";
    byId("over").innerHTML = hint?.step?.over ?? "";
    byId("written").innerHTML = game.cells.map((cell) => this.written(cell, hint?.step)).join("");
    for (const [cell, element] of this.elements.entries()) {
      element.tabIndex = cell === Math.max(selected, 0) ? 0 : -1;
      element.setAttribute("aria-selected", `${cell === selected}`);
      element.setAttribute("aria-invalid", `${wrong.has(cell)}`);
      element.setAttribute("aria-label", this.label(cell, hint?.look?.includes(cell)));
    }
  }

  /** @param {number[]} cells @param {string} name */
  tint(cells, name) {
    const side = this.puzzle.measures.cell;
    const squares = cells.map((cell) => `M${this.corner(cell)}h${side}v${side}h-${side}z`);
    return `<path class="${name}" d="${squares.join("")}"/>`;
  }

  /** A cell's entry or notes. While a step is shown, its candidates stand in for the notes.
   * @param {number} cell @param {Step} [step] */
  written(cell, step) {
    const { measures, symbols } = this.puzzle;
    const [left, top] = this.corner(cell);
    /** @param {number} digit @param {number} spot */
    const text = (digit, spot) => {
      const [x, y, size] = measures.rooms[measures.roomOf[cell]][spot];
      const name = spot ? "note" : "entry";
      const place = `x="${left + x}" y="${top + y}"`;
      return `<text class="${name}" font-size="${size}" ${place}>${symbols[digit - 1]}</text>`;
    };
    const drawn = step?.drawn[cell] ?? 0;
    const entry = this.game.progress.entries[cell];
    if (entry && !drawn) return text(entry, 0);
    const notes = step ? step.candidates[cell] & ~drawn : this.game.progress.notes[cell];
    return this.digitsIn(notes)
      .map((digit) => text(digit, digit))
      .join("");
  }

  /** @param {number} cell @param {boolean} [shaded] */
  label(cell, shaded) {
    const { clues, labels, places, symbols, words } = this.puzzle;
    const [row, column] = places[cell];
    const notes = this.digitsIn(this.game.progress.notes[cell]).map((one) => symbols[one - 1]);
    const blank = notes.length ? `${words.notes} ${notes.join(" ")}` : words.empty;
    const parts = [
      words.place.replace("{row}", `${row + 1}`).replace("{column}", `${column + 1}`),
      symbols[this.game.digit(cell) - 1] ?? blank,
      clues[cell] && words.given,
      shaded && words.shaded,
      ...labels.map(([text, cells]) => cells.includes(cell) && text),
    ];
    return parts.filter(Boolean).join(", ");
  }

  /** @param {number} cell */
  corner(cell) {
    const { origin, cell: side } = this.puzzle.measures;
    const [row, column] = this.puzzle.places[cell];
    return [origin + column * side, origin + row * side];
  }

  /** @param {number} notes */
  digitsIn(notes) {
    return [...this.puzzle.symbols].map((_, at) => at + 1).filter((digit) => notes & bit(digit));
  }
}

/** @param {string} role @param {HTMLElement} parent */
function withRole(role, parent) {
  const element = parent.appendChild(document.createElement("div"));
  element.setAttribute("role", role);
  return element;
}
