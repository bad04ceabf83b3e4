// Solving by hand: entries, pencil marks, and the check against the solution.

/** @import { Puzzle, Reply } from "./types.js" */
import { ask } from "./api.js";
import { button, input, onClick, say } from "./dom.js";
import { change, emptied, get, kept, light, nameOf, put, shown } from "./game.js";
import { setting } from "./storage.js";

const checking = setting("checking", true, () => {
  input("checking").checked = checking.get();
  if (kept.game.mode !== "solve") return;
  light({});
  check();
});

export const isPencilling = () => button("pencil").ariaPressed === "true";
export const togglePencil = () => (button("pencil").ariaPressed = String(!isPencilling()));

export function enter(/** @type {Puzzle} */ puzzle, /** @type {number} */ place, /** @type {number} */ value) {
  put((puzzle.entries ??= emptied(puzzle.clues)), place, value);
}

/** A cell's notes. They never lose a value for an entry nearby, so erasing a wrong entry leaves no trace. */
export function notesOf(/** @type {Puzzle} */ puzzle, /** @type {number} */ place) {
  return puzzle.notes?.[nameOf(puzzle, place)] ?? shown.view?.allowed[place] ?? [];
}

/** With 0, erases the entry, or else the pencil marks. */
export function write(/** @type {number} */ place, /** @type {number} */ value, /** @type {boolean} */ inPencil) {
  if (get(kept.game.puzzle.clues, place) !== 0) return;
  change(({ puzzle }) => {
    const [name, entry] = [nameOf(puzzle, place), get(puzzle.entries, place)];
    if (value === 0 && !entry) {
      for (const lists of [puzzle.notes, puzzle.marks]) delete lists?.[name];
    } else if (value === 0 || !inPencil) {
      enter(puzzle, place, value);
    } else if (!entry) {
      const lists = puzzle.notes?.[name] ? puzzle.notes : (puzzle.marks ??= {});
      const values = lists[name] ?? [];
      lists[name] = values.includes(value) ? values.filter((other) => other !== value) : [...values, value].sort((a, b) => a - b);
    }
  });
}

/** Tells what stands in the way, and says whether anything does. */
export function isObstructed(/** @type {Reply} */ { status, mistakes = [] }) {
  if (status === "mistake") {
    say(mistakes.slice(0, 2).map(({ text }) => text).join(" ") + (mistakes.length > 2 ? ` And ${mistakes.length - 2} more.` : ""), "bad");
    light({ wrong: mistakes.map(({ cell }) => cell) });
  } else if (status === "none") {
    say("This puzzle has no solution. Go to Enter to see why.", "bad");
  } else if (status === "unknown") {
    say("No answer in the time allowed.", "bad");
  } else if (status === "solved") {
    say("Solved. Well done!", "good");
  } else {
    return false;
  }
  return true;
}

export async function check() {
  const { puzzle } = kept.game;
  const left = puzzle.clues.flat().filter((clue, place) => clue === 0 && !get(puzzle.entries, place)).length;
  const progress = `${left} ${left === 1 ? "cell" : "cells"} to go.`;
  if (!checking.get() && left > 0) return say(progress);
  const reply = await ask("checking", "check", { puzzle });
  if (reply?.status === "mistake" && !checking.get()) say("The board is full, but something is wrong.", "bad");
  else if (reply && !isObstructed(reply)) say(reply.verdict === "multiple" ? `${progress} This puzzle has several solutions.` : progress);
}

function fillCandidates(/** @type {Puzzle} */ puzzle) {
  const open = puzzle.clues.flat().flatMap((clue, place) => (clue === 0 ? [place] : []));
  if (shown.view) puzzle.notes = Object.fromEntries(open.map((place) => [nameOf(puzzle, place), notesOf(puzzle, place)]));
}

input("checking").checked = checking.get();
input("checking").addEventListener("change", () => checking.set(input("checking").checked));
onClick({
  pencil: togglePencil,
  fill: () => change(({ puzzle }) => fillCandidates(puzzle)),
  wipe: () => change(({ puzzle }) => Object.assign(puzzle, { notes: undefined, marks: undefined })),
  restart: () => change(({ puzzle }) => Object.assign(puzzle, { entries: undefined, notes: undefined, marks: undefined })),
});
