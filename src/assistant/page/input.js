// Keys, pointers and the keypad, turned into moves on the board.

import { topValue } from "./board.js";
import { element, make, onClick, say } from "./dom.js";
import { get, kept, repaint, shown, travel } from "./game.js";
import { applyStep, closeHint, giveHint } from "./hints.js";
import { isPencilling, togglePencil, write } from "./player.js";
import { preferOwnLayout, setClue, setRegion, setWall } from "./setter.js";
import { beside, wallBetween, wallsOf } from "./walls.js";

/** Two digits within so many milliseconds are one value, on a board that has such values. */
export const SECOND_DIGIT = 900;
/** How near to a line, in cells, a pointer means the line. */
const ON_LINE = 0.2;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const board = element("board");
const isSetting = () => kept.game.mode === "set";
export const isDrawing = () => isSetting() && kept.game.puzzle.regions !== undefined;
const columns = () => kept.game.puzzle.clues[0].length;

function top() {
  const { puzzle, walls } = kept.game;
  // While a suguru's walls are going up, its regions say nothing about its values.
  return isSetting() && puzzle.kind === "suguru" && walls ? 9 : topValue(puzzle, shown.view);
}

function moveTo(/** @type {number} */ place) {
  shown.selected = place;
  repaint();
  /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll(".cell"))[place]?.focus();
}

/** The next place in a direction that can be selected. */
function next(/** @type {number} */ down, /** @type {number} */ right) {
  const { clues } = kept.game.puzzle;
  let [row, column] = [Math.floor(shown.selected / columns()), shown.selected % columns()];
  do [row, column] = [row + down, column + right];
  while (clues[row]?.[column] === null && !isDrawing());
  return clues[row]?.[column] === undefined ? undefined : row * columns() + column;
}

function put(/** @type {number} */ value, inPencil = isPencilling()) {
  if (isSetting()) setClue(shown.selected, value);
  else write(shown.selected, value, inPencil);
}

let typed = { place: -1, digit: 0, time: 0, before: kept.game };

export const awaitsSecondDigit = () => typed.digit > 0 && 10 * typed.digit <= top() && Date.now() - typed.time < SECOND_DIGIT;

function type(/** @type {number} */ digit, /** @type {boolean} */ inPencil) {
  const [place, both] = [shown.selected, 10 * typed.digit + digit];
  if (typed.place === place && typed.digit > 0 && both <= top() && Date.now() - typed.time < SECOND_DIGIT) {
    typed.digit = 0;
    if (kept.game !== typed.before) travel("past");
    return put(both, inPencil);
  }
  typed = { place, digit, time: Date.now(), before: kept.game };
  if (digit > top()) return say(`The values here go up to ${top()}.`);
  put(digit, inPencil);
  const following = kept.game.puzzle.clues.flat().findIndex((clue, other) => other > place && clue !== null);
  if (isSetting() && (top() <= 9 || digit === 0) && following >= 0) moveTo(following);
}

/** Says whether the key meant something. */
function press(/** @type {KeyboardEvent} */ event) {
  const [key, isOnBoard] = [event.key.toLowerCase(), event.target === document.body || (event.target instanceof Node && board.contains(event.target))];
  const digit = /^\d$/.exec(key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
  const arrow = ARROWS[event.key];
  if (!digit && key !== "shift") typed.digit = 0;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" && key !== "y") return false;
    travel(key === "y" || event.shiftKey ? "future" : "past");
  } else if (arrow) {
    const place = next(...arrow);
    if (place !== undefined && event.shiftKey && isDrawing()) {
      setWall(shown.selected, place, !wallsOf(kept.game).has(wallBetween(shown.selected, place)));
      preferOwnLayout();
    } else moveTo(place ?? shown.selected);
  } else if (digit) type(Number(digit), isPencilling() !== event.shiftKey);
  else if (isOnBoard && (key === " " || key === ".")) type(0, false);
  else if (key === "delete" || key === "backspace") {
    // Typing a clue moves on, so Backspace goes back.
    const previous = kept.game.puzzle.clues.flat().findLastIndex((clue, place) => place < shown.selected && clue !== null);
    if (key === "backspace" && isSetting() && !get(kept.game.puzzle.clues, shown.selected) && previous >= 0) moveTo(previous);
    put(0);
  } else {
    /** @type {Record<string, () => unknown>} */
    const commands = { p: togglePencil, h: () => giveHint("step"), a: applyStep, escape: closeHint };
    if (isSetting() || !Object.hasOwn(commands, key)) return false;
    commands[key]();
  }
  return true;
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("dialog, select, input:not([type=checkbox])");
  if (!isTyping && !event.altKey && press(event)) event.preventDefault();
});

/** The place under the pointer, and the one beyond the line that it is on, unless it is on none or on two. */
function locate(/** @type {PointerEvent} */ event) {
  const { clues } = kept.game.puzzle;
  const box = board.getBoundingClientRect();
  const [x, y] = [((event.clientX - box.left) / box.width) * columns(), ((event.clientY - box.top) / box.height) * clues.length];
  if (clues[Math.floor(y)]?.[Math.floor(x)] === undefined) return undefined;
  const side = (/** @type {number} */ at) => (at % 1 < ON_LINE ? -1 : at % 1 > 1 - ON_LINE ? 1 : 0);
  const place = Math.floor(y) * columns() + Math.floor(x);
  const beyond = beside(clues, place).find((other) => !(side(x) && side(y)) && other === place + side(x) + side(y) * columns());
  return { place, beyond, isInside: !side(x) && !side(y) };
}

/** @type {{ region?: Set<number>, isUp?: boolean, hasChanged: boolean } | undefined} a drag: over cells, or along lines */
let stroke;

function drag(/** @type {PointerEvent} */ event) {
  const at = locate(event);
  if (!stroke || !at) return;
  let changed = false;
  if (stroke.region && at.isInside && !stroke.region.has(at.place)) {
    changed = setRegion(stroke.region.add(at.place), stroke.hasChanged);
  } else if (!stroke.region && at.beyond !== undefined) {
    stroke.isUp ??= !wallsOf(kept.game).has(wallBetween(at.place, at.beyond));
    changed = setWall(at.place, at.beyond, stroke.isUp, stroke.hasChanged);
  }
  stroke.hasChanged ||= changed;
  if (changed) preferOwnLayout();
}

/** @type {PointerEvent | undefined} */
let tapped;
board.addEventListener("pointercancel", () => (tapped = undefined));
board.addEventListener("pointerup", () => {
  if (!tapped) return;
  stroke = { hasChanged: false };
  drag(tapped);
  stroke = tapped = undefined;
});

board.addEventListener("pointerdown", (event) => {
  const at = locate(event);
  if (!at || event.button !== 0) return;
  // A zoomed board is panned by touch, so there only a tap draws.
  if (isDrawing() && event.pointerType === "touch" && board.classList.contains("zoomed")) {
    tapped = event;
  } else if (isDrawing()) {
    stroke = { region: at.isInside ? new Set([at.place]) : undefined, hasChanged: false };
    board.setPointerCapture(event.pointerId);
    drag(event);
  }
  if (isDrawing() ? at.beyond === undefined : get(kept.game.puzzle.clues, at.place) !== null) moveTo(at.place);
});
// The selected cell keeps the focus.
board.addEventListener("mousedown", (event) => event.preventDefault());
board.addEventListener("pointermove", drag);
board.addEventListener("lostpointercapture", () => (stroke = undefined));

export function showKeypad() {
  if (element("keypad").childElementCount === top()) return;
  const keys = Array.from({ length: top() }, (_, index) => make("button", {}, String(index + 1)));
  keys.forEach((key, index) => key.addEventListener("click", () => put(index + 1)));
  element("keypad").replaceChildren(...keys);
}

onClick({ erase: () => put(0), undo: () => travel("past"), redo: () => travel("future") });
