// What Python hands to the script. A cell is an index, a digit counts from 1, and 0 is a blank.
// Notes are bit sets, in which digit d is bit d - 1.

interface Puzzle {
  key: string; // under which its progress is kept
  day: string; // before which it is not offered, or empty
  symbols: string;
  clues: number[];
  solution: number[];
  places: [row: number, column: number][];
  groups: number[][]; // of cells whose digits differ
  tables: [cells: number[], graph: number][];
  graphs: string[][]; // see clashes.py
  labels: [text: string, cells: number[]][]; // what the picture shows, for a screen reader
  measures: Measures;
  hints: string; // the address of the script that sets `window.steps`
  words: Record<string, string>;
}

/** In the units of the board's SVG. */
interface Measures {
  side: number;
  origin: number;
  cell: number;
  rooms: [x: number, baseline: number, size: number][][]; // of a cell's entry, then of each note
  roomOf: number[]; // for each cell
}

interface Step {
  nudge: string;
  look: number[]; // the cells that the nudge shades
  text: string;
  places: [cell: number, digit: number][];
  removes: [cell: number, digit: number][];
  candidates: number[]; // before the step; empty if it needs none
  drawn: Record<number, number>; // the candidates that `over` draws; all, where it draws a digit
  under: string; // SVG
  arrows: string;
  over: string;
}

/** What a cell is to hold. */
type Edit = [cell: number, entry: number, notes: number];

interface Progress {
  entries: number[];
  notes: number[];
  undo: Edit[][];
  redo: Edit[][];
  told: number[]; // the steps that were taken as hints
  seconds: number;
  solved: boolean;
}

interface Hint {
  text: string;
  action: string; // the words on its button
  act: () => Hint | null; // gives the hint that follows, if any
  look?: number[];
  wrong?: number[];
  step?: Step;
}

interface Window {
  steps?: Step[];
}
