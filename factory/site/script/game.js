// The player's digits and notes, their history, and which of them clash.

import { recall, remember } from "./page.js";

const LONGEST_HISTORY = 300;
const FIRST_STATE = 40; // the character code of a graph's state 0

/** @param {number} digit */
export const bit = (digit) => 1 << (digit - 1);

export class Game {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.cells = [...puzzle.clues.keys()];
    /** @type {Progress} */
    this.progress = recall(puzzle.key) ?? this.blank();
  }

  /** @returns {Progress} */
  blank() {
    const [entries, notes] = [this.cells.map(() => 0), this.cells.map(() => 0)];
    return { entries, notes, undo: [], redo: [], told: [], seconds: 0, solved: false };
  }

  save() {
    remember(this.puzzle.key, this.progress);
  }

  /** @param {number} cell */
  digit(cell) {
    return this.puzzle.clues[cell] || this.progress.entries[cell];
  }

  openCells() {
    return this.cells.filter((cell) => !this.digit(cell));
  }

  /** The cells that share a group with this one, and itself.
   * @param {number} cell */
  seen(cell) {
    return [...new Set(this.puzzle.groups.filter((group) => group.includes(cell)).flat())];
  }

  /** The edits that enter a digit, and rub it out of the notes of the cells that it sees.
   * @param {number} cell @param {number} digit @returns {Edit[]} */
  placing(cell, digit) {
    const { entries, notes } = this.progress;
    const noted = this.seen(cell).filter((peer) => peer !== cell && notes[peer] & bit(digit));
    /** @type {Edit[]} */
    const rubbed = noted.map((peer) => [peer, entries[peer], notes[peer] & ~bit(digit)]);
    return [[cell, digit, notes[cell]], ...rubbed];
  }

  /** Enter or note a digit, or take it back if it is there. 0 erases: the entry, then the notes.
   * @param {number} cell @param {number} digit @param {boolean} noting */
  write(cell, digit, noting) {
    const [entry, notes] = [this.progress.entries[cell], this.progress.notes[cell]];
    if (this.puzzle.clues[cell] || !(digit || entry || notes)) return;
    if (!digit) this.change([[cell, 0, entry ? notes : 0]]);
    else if (noting) this.change([[cell, 0, entry ? notes | bit(digit) : notes ^ bit(digit)]]);
    else this.change(digit === entry ? [[cell, 0, notes]] : this.placing(cell, digit));
  }

  /** @param {Edit[]} edits */
  change(edits) {
    const { progress } = this;
    if (progress.solved) return;
    progress.undo = [...progress.undo, this.apply(edits)].slice(-LONGEST_HISTORY);
    progress.redo = [];
    progress.solved = this.cells.every((cell) => this.digit(cell) === this.puzzle.solution[cell]);
    if (progress.solved) progress.undo = [];
    this.save();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const edits = this.progress[way].pop();
    if (edits) this.progress[way === "undo" ? "redo" : "undo"].push(this.apply(edits));
    this.save();
  }

  /** Make some edits, and give those that would undo them.
   * @param {Edit[]} edits @returns {Edit[]} */
  apply(edits) {
    const { entries, notes } = this.progress;
    /** @type {Edit[]} */
    const back = edits.map(([cell]) => [cell, entries[cell], notes[cell]]);
    for (const [cell, ...held] of edits) [entries[cell], notes[cell]] = held;
    return back;
  }

  /** The cells whose digit repeats in a group, or is among digits that a table does not have. */
  clashes() {
    const { groups, tables, graphs } = this.puzzle;
    const repeated = groups.flatMap((group) => {
      const digits = group.map((cell) => this.digit(cell));
      return group.filter((_, at) =>
        digits.some((one, other) => other !== at && one === digits[at]),
      );
    });
    const broken = tables.filter(([cells, graph]) => !this.fits(cells, graphs[graph]));
    const all = [...repeated, ...broken.flatMap(([cells]) => cells)];
    return new Set(all.filter((cell) => this.digit(cell)));
  }

  /** Whether some path through a graph agrees with the digits in its cells.
   * @param {number[]} cells @param {string[]} layers */
  fits(cells, layers) {
    const size = this.puzzle.symbols.length;
    let states = new Set([0]);
    for (const [at, cell] of cells.entries()) {
      const digit = this.digit(cell);
      const [first, last] = digit ? [digit - 1, digit] : [0, size];
      const moves = [...states].flatMap((state) => [
        ...layers[at].slice(size * state + first, size * state + last).replaceAll(" ", ""),
      ]);
      states = new Set(moves.map((move) => move.charCodeAt(0) - FIRST_STATE));
    }
    return states.size > 0;
  }
}
