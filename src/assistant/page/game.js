// The game and its history, which the browser keeps. Every change goes through `change`.

/** @import { Game, Lighting, Puzzle, Table, View } from "./types.js" */
import { say } from "./dom.js";
import { onOtherTab, read, write } from "./storage.js";

const KEY = "game";
const MAX_UNDO = 500;
/** @type {Game} what stands in for a game until there is one */
const NO_GAME = { puzzle: { kind: "latin", clues: [[0]] }, mode: "set" };

/** What outlives a reload. The format only ever gains fields. */
export const kept = {
  game: NO_GAME,
  /** @type {Game[]} */
  past: [],
  /** @type {Game[]} */
  future: [],
  /** @type {object | undefined} the last question to `generate` */
  order: undefined,
};

export const hasGame = () => kept.game !== NO_GAME;

/** What does not outlive a reload. */
export const shown = {
  /** @type {View | undefined} the last that the server gave for this board */
  view: undefined,
  /** @type {Lighting} */
  lighting: {},
  selected: 0,
};

/** `change` follows a change of the game, and `paint` any change of what is shown. */
export const events = new EventTarget();
export const repaint = () => events.dispatchEvent(new Event("paint"));

/** @param {Lighting} lighting */
export function light(lighting) {
  shown.lighting = lighting;
  repaint();
}

/** Says whether there was a game to go on with. */
export function restore() {
  const stored = read(KEY);
  if (!Array.isArray(stored?.game?.puzzle?.clues?.[0])) return false;
  Object.assign(kept, { order: undefined }, stored);
  return true;
}

// Tabs share one game. Each may be a moment behind the others, so none writes the game unless the player changed it there.
onOtherTab(KEY, () => {
  const { game } = kept;
  if (!restore()) return;
  const newer = kept.game;
  kept.game = game;
  show(newer, false);
});

function keep() {
  // The game matters more than its history, if there is no room for both.
  const fits = [60, 5, 0].some((steps) => {
    const last = (/** @type {Game[]} */ games) => games.slice(Math.max(0, games.length - steps));
    return write(KEY, { ...kept, past: last(kept.past), future: last(kept.future) });
  });
  if (!fits) say("This browser cannot keep the game: save it before you leave.", "bad");
}

/** @param {Game} game */
function show(game, isOwn = true) {
  const shape = (/** @type {Puzzle} */ { kind, clues }) => `${kind} ${clues.length} ${clues[0].length}`;
  if (shape(game.puzzle) !== shape(kept.game.puzzle)) Object.assign(shown, { view: undefined, selected: 0 });
  kept.game = game;
  shown.lighting = {};
  events.dispatchEvent(new Event("change"));
  if (isOwn) keep();
}

/**
 * @param {(game: Game) => void} edit works on a copy
 * @param {boolean} goesOn whether undo takes it back together with the change before
 */
export function change(edit, goesOn = false) {
  const game = structuredClone(kept.game);
  edit(game);
  if (JSON.stringify(game) === JSON.stringify(kept.game)) return false;
  if (!goesOn && kept.game !== NO_GAME) kept.past = [...kept.past.slice(1 - MAX_UNDO), kept.game];
  kept.future = [];
  show(game);
  return true;
}

/**
 * @param {View} view
 * @param {Game["mode"]} mode
 * @param {{ walls?: string[], order?: object }} [origin] the walls to draw on from, or the question that made it
 */
export function start(view, mode, { walls, order } = {}) {
  kept.order = order;
  change((game) => Object.assign(game, { puzzle: view.puzzle, mode, walls }));
  shown.view = view;
  repaint();
}

/** @param {"past" | "future"} from */
export function travel(from) {
  const game = kept[from].pop();
  if (!game) return;
  kept[from === "past" ? "future" : "past"].push(kept.game);
  show(game);
}

export const nameOf = (/** @type {Puzzle} */ { clues }, /** @type {number} */ place) =>
  `R${Math.floor(place / clues[0].length) + 1}C${(place % clues[0].length) + 1}`;

export function placeOf(/** @type {Puzzle} */ { clues }, /** @type {string} */ name) {
  const [row, column] = name.slice(1).split("C").map(Number);
  return (row - 1) * clues[0].length + column - 1;
}

export const get = (/** @type {Table | undefined} */ table, /** @type {number} */ place) =>
  table?.[Math.floor(place / table[0].length)]?.[place % table[0].length];

export function put(/** @type {Table} */ table, /** @type {number} */ place, /** @type {number | null} */ value) {
  table[Math.floor(place / table[0].length)][place % table[0].length] = value;
}

/** A table of the same cells, all empty. */
export const emptied = (/** @type {Table} */ table) => table.map((row) => row.map((value) => (value === null ? null : 0)));

/** The rules and clues alone. */
export const bare = (/** @type {Puzzle} */ puzzle) =>
  ({ ...puzzle, entries: undefined, notes: undefined, marks: undefined, solution: undefined, meta: undefined });
