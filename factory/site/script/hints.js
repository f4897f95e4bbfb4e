// Hints, looked up in the path that was worked out when the site was built.

import { bit } from "./game.js";

/** @typedef {import("./game.js").Game} Game */

/** A page on the disk may load a script, though it may not fetch a file.
 * @param {string} address @returns {Promise<Step[]>} */
export async function loadSteps(address) {
  if (!window.steps) {
    await new Promise((onload, onerror) => {
      document.head.append(
        Object.assign(document.createElement("script"), { src: address, onload, onerror }),
      );
    });
  }
  return window.steps ?? [];
}

/** A mistake if there is one, or else a nudge towards the first step that is still news.
 * @param {Game} game @param {Step[]} steps @returns {Hint} */
export function nextHint(game, steps) {
  const { solution, words } = game.puzzle;
  const { entries, notes, told } = game.progress;
  const open = game.openCells();
  // Notes can be taken for all that a cell may hold only when every open cell has some.
  const complete = open.every((cell) => notes[cell]);

  const wrong = game.cells.filter((cell) => entries[cell] && entries[cell] !== solution[cell]);
  if (wrong.length) return mistake(game, words["wrong-digits"], wrong);
  const lost = open.filter((cell) => complete && !(notes[cell] & bit(solution[cell])));
  if (lost.length) return mistake(game, words["wrong-notes"], lost);

  const index = steps.findIndex(({ places, removes }, at) => {
    if (places.length) return places.some(([cell]) => !game.digit(cell));
    const left = removes.filter(([cell]) => !game.digit(cell));
    if (complete) return left.some(([cell, digit]) => notes[cell] & bit(digit));
    return left.length > 0 && !told.includes(at);
  });
  if (index < 0) {
    const act = () => done(game, game.placing(open[0], solution[open[0]]));
    return { text: words["no-step"], look: [open[0]], action: words.reveal, act };
  }
  const step = steps[index];
  const shown = { text: step.text, step, action: words.apply, act: () => take(game, step, index) };
  return { text: step.nudge, look: step.look, action: words["show-step"], act: () => shown };
}

/** @param {Game} game @param {string} text @param {number[]} wrong @returns {Hint} */
function mistake(game, text, wrong) {
  /** @type {Edit[]} */
  const edits = wrong.map((cell) => [cell, 0, 0]);
  return { text, wrong, action: game.puzzle.words.erase, act: () => done(game, edits) };
}

/** Place a step's digit, or leave in notes what its removals leave.
 * @param {Game} game @param {Step} step @param {number} index */
function take(game, step, index) {
  const { notes, told } = game.progress;
  const complete = game.openCells().every((cell) => notes[cell]);
  /** @type {Map<number, number>} */
  const left = new Map();
  for (const [cell, digit] of step.removes.filter(([cell]) => !game.digit(cell))) {
    const before = left.get(cell) ?? step.candidates[cell] & (complete ? notes[cell] : -1);
    left.set(cell, before & ~bit(digit));
  }
  /** @type {Edit[]} */
  const noted = [...left].map(([cell, digits]) => [cell, 0, digits]);
  told.push(index);
  return done(game, [...noted, ...step.places.flatMap((place) => game.placing(...place))]);
}

/** @param {Game} game @param {Edit[]} edits */
function done(game, edits) {
  game.change(edits);
  return null;
}
