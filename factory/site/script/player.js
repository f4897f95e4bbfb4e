// A puzzle's page: its buttons, keys, zoom and clock.

import { Board } from "./board.js";
import { Game } from "./game.js";
import { loadSteps, nextHint } from "./hints.js";
import { byId, dayInWords, recall, remember, today } from "./page.js";

const SMALLEST_CELL = 30; // in pixels, that a finger can pick
/** @type {Record<string, [down: number, across: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Puzzle} puzzle */
export function showPuzzle(puzzle) {
  document.body.classList.toggle("embedded", window.top !== window);
  if (puzzle.day) byId("name").textContent = dayInWords(puzzle.day, { dateStyle: "medium" });
  const early = puzzle.day > today();
  byId("not-yet").hidden = !early;
  byId("play").hidden = early;
  if (!early) new Player(puzzle).start();
}

class Player {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.game = new Game(puzzle);
    this.board = new Board(this.game);
    this.keys = [...byId("pad").querySelectorAll("button")];
    this.selected = -1;
    this.noting = false;
    this.showsClashes = Boolean(recall("clashes"));
    /** @type {boolean | null} until the first touch, or the reader's choice */
    this.zoomed = null;
    /** @type {Hint | null} */
    this.hint = null;
  }

  start() {
    const { game } = this;
    /** @type {Record<string, () => unknown>} */
    const buttons = {
      undo: () => this.travel("undo"),
      redo: () => this.travel("redo"),
      erase: () => this.write(0),
      notes: () => this.toggleNotes(),
      hint: () => this.advance(),
      advance: () => this.advance(),
      dismiss: () => this.show(null),
      zoom: () => this.zoom(!this.zoomed),
      clashes: () => this.toggleClashes(),
      restart: () => this.restart(),
      print: () => print(),
    };
    for (const [id, act] of Object.entries(buttons)) byId(id).onclick = act;
    for (const [at, key] of this.keys.entries()) key.onclick = () => this.write(at + 1);
    for (const [cell, element] of this.board.elements.entries()) {
      element.onfocus = () => this.select(cell);
      element.onclick = () => this.touch(cell);
    }
    addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
    addEventListener("storage", () => {
      game.progress = recall(this.puzzle.key) ?? game.progress; // another tab has played
      this.draw();
    });
    addEventListener("beforeprint", () => this.show(null));
    setInterval(() => this.tick(), 1000);
    const size = 'width="100%" height="720" style="border:0"';
    byId("embed").textContent = `<iframe src="${location.href}" title="Sudoku" ${size}></iframe>`;
    this.draw();
  }

  /** Act on a key, and say whether it was one of ours.
   * @param {KeyboardEvent} event */
  press(event) {
    const key = event.key.toUpperCase();
    const typed = key.length === 1 ? this.puzzle.symbols.indexOf(key) + 1 : 0;
    // Shift changes what a digit's key types, so its place on the keyboard counts too.
    const digit = typed || Number(/^Digit(\d)$/.exec(event.code)?.[1] ?? 0);
    const onButton = event.target instanceof Element && event.target.closest("button, summary");
    if (event.altKey) return false;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "Z" && key !== "Y") return false;
      this.travel(key === "Y" || event.shiftKey ? "redo" : "undo");
    } else if (digit && digit <= this.keys.length) {
      this.write(digit, this.noting || (event.shiftKey && (!typed || digit > 9)));
    } else if (["BACKSPACE", "DELETE", "0"].includes(key)) this.write(0);
    else if (event.key in ARROWS) this.move(...ARROWS[event.key]);
    else if (key === " " && !onButton) this.toggleNotes();
    else if (key === "?") this.advance();
    else if (key === "ESCAPE") this.show(null);
    else return false;
    return true;
  }

  /** To the next cell in a direction, across any gap between grids.
   * @param {number} down @param {number} across */
  move(down, across) {
    const { places } = this.puzzle;
    const from = Math.max(this.selected, 0);
    const [row, column] = places[from];
    const line = this.game.cells.filter((cell) =>
      down ? places[cell][1] === column : places[cell][0] === row,
    );
    const next = this.selected < 0 ? 0 : (line[line.indexOf(from) + down + across] ?? from);
    this.board.elements[next].focus();
  }

  /** @param {number} cell */
  select(cell) {
    this.selected = cell;
    this.draw();
  }

  /** The first touch on a board of small cells zooms in on it.
   * @param {number} cell */
  touch(cell) {
    this.select(cell);
    const small = this.board.elements[cell].offsetWidth < SMALLEST_CELL;
    if (this.zoomed === null && small && matchMedia("(pointer: coarse)").matches) this.zoom(true);
  }

  /** @param {boolean} zoomed */
  zoom(zoomed) {
    this.zoomed = zoomed;
    this.draw();
    this.centre([Math.max(this.selected, 0)]);
  }

  /** Scroll a zoomed board, and not the page, to the middle of some cells.
   * @param {number[]} cells */
  centre(cells) {
    const view = byId("view");
    const { offsetLeft, offsetTop, offsetWidth } = this.board.elements[cells[cells.length >> 1]];
    const [x, y] = [offsetLeft - view.clientWidth / 2, offsetTop - view.clientHeight / 2];
    view.scrollTo(x + offsetWidth / 2, y + offsetWidth / 2);
  }

  /** @param {number} digit */
  write(digit, noting = this.noting) {
    if (this.selected >= 0) this.game.write(this.selected, digit, noting);
    this.show(null);
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.game.travel(way);
    this.show(null);
  }

  toggleNotes() {
    this.noting = !this.noting;
    this.draw();
  }

  toggleClashes() {
    this.showsClashes = !this.showsClashes;
    remember("clashes", this.showsClashes);
    this.draw();
  }

  restart() {
    if (!confirm(this.puzzle.words["restart-sure"])) return;
    this.game.progress = this.game.blank();
    this.game.save();
    this.show(null);
  }

  /** Give a hint, or go on from the one that is shown. */
  async advance() {
    const { hints, words } = this.puzzle;
    const steps = await loadSteps(hints).catch(() => null);
    if (this.game.progress.solved) return;
    if (!steps) this.show({ text: words["no-hints"], action: words.close, act: () => null });
    else this.show(this.hint ? this.hint.act() : nextHint(this.game, steps));
  }

  /** @param {Hint | null} hint */
  show(hint) {
    const hadFocus = byId("advice").contains(document.activeElement);
    this.hint = hint;
    byId("advice").classList.toggle("open", Boolean(hint));
    byId("hint-text").textContent = hint?.text ?? "";
    byId("advance").textContent = hint?.action ?? "";
    this.draw();
    if (hadFocus && !hint) byId("hint").focus();
    const effects = hint?.step && [...hint.step.places, ...hint.step.removes];
    const cells = effects?.map(([cell]) => cell) ?? hint?.wrong ?? hint?.look;
    if (cells) this.centre(cells);
  }

  /** The clock runs only while the page is in view and, if it is within another, in use. */
  tick() {
    const idle = window.top !== window && !document.hasFocus();
    if (document.hidden || idle || this.game.progress.solved) return;
    this.game.progress.seconds += 1;
    this.game.save();
    this.drawClock();
  }

  drawClock() {
    const time = new Date(1000 * this.game.progress.seconds).toISOString().slice(11, 19);
    byId("clock").textContent = time.replace(/^00:/, "").replace(/^0/, "");
  }

  draw() {
    const { game, puzzle } = this;
    const { undo, redo, solved } = game.progress;
    this.board.draw(this.selected, this.showsClashes ? game.clashes() : new Set(), this.hint);
    this.drawClock();
    const switches = { notes: this.noting, zoom: this.zoomed, clashes: this.showsClashes };
    for (const [id, on] of Object.entries(switches)) {
      byId(id).setAttribute("aria-pressed", `${Boolean(on)}`);
      byId("play").classList.toggle(`with-${id}`, Boolean(on));
    }
    const usable = { undo: undo.length, redo: redo.length, hint: !solved, erase: !solved };
    for (const [id, can] of Object.entries(usable)) byId(id).toggleAttribute("disabled", !can);
    for (const [at, key] of this.keys.entries()) {
      const placed = game.cells.filter((cell) => game.digit(cell) === at + 1).length;
      key.classList.toggle("spent", placed >= game.cells.length / this.keys.length);
    }
    const verdict = solved ? puzzle.words["well-done"] : puzzle.words["not-right"];
    const full = game.openCells().length ? "" : verdict;
    const outcome = byId("outcome");
    const text = full.replace("{time}", byId("clock").textContent ?? "");
    if (outcome.textContent !== text) outcome.textContent = text; // or it is read out again
    outcome.className = solved ? "solved" : "";
  }
}
