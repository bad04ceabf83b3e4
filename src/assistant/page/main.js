// Starts the page, and keeps it in step with the game.

import { cancel } from "./api.js";
import { draw } from "./board.js";
import { button, element, input, onClick, say } from "./dom.js";
import { updateFacts } from "./facts.js";
import { open } from "./files.js";
import { change, events, get, keep, kept, repaint, restore, shown } from "./game.js";
import { forgetHint } from "./hints.js";
import { awaitsSecondDigit, isDrawing, SECOND_DIGIT, showKeypad } from "./input.js";
import { check } from "./player.js";
import { diagnose, emptyBoard, mirrorBoard } from "./setter.js";

events.addEventListener("paint", () => {
  const { puzzle, mode } = kept.game;
  if (get(puzzle.clues, shown.selected) === null && !isDrawing()) shown.selected = puzzle.clues.flat().findIndex((clue) => clue !== null);
  document.body.dataset.mode = mode;
  document.documentElement.dataset.theme = kept.theme;
  element("name").textContent = puzzle.name ?? "";
  element("board").classList.toggle("drawing", isDrawing());
  button("to-set").ariaPressed = String(mode === "set");
  button("to-solve").ariaPressed = String(mode === "solve");
  button("undo").disabled = kept.past.length === 0;
  button("redo").disabled = kept.future.length === 0;
  input("checking").checked = kept.isChecking;
  draw(element("board"), kept.game, shown);
  showKeypad();
  mirrorBoard();
});

let pendingCheck = 0;
events.addEventListener("change", () => {
  clearTimeout(pendingCheck);
  cancel("diagnosing", "checking", "looking for a hint");
  forgetHint();
  say("");
  repaint();
  updateFacts();
  if (kept.game.mode === "set") diagnose();
  else if (awaitsSecondDigit()) pendingCheck = setTimeout(check, SECOND_DIGIT);
  else check();
});

onClick({
  "to-set": () => change((game) => (game.mode = "set")),
  "to-solve": () => change((game) => Object.assign(game, { mode: "solve", walls: undefined })),
  cancel: () => {
    cancel();
    say("Cancelled.");
  },
  zoom: () => (button("zoom").ariaPressed = String(element("board").classList.toggle("zoomed"))),
  theme: () => {
    const isDark = kept.theme ? kept.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    kept.theme = isDark ? "light" : "dark";
    keep();
    repaint();
  },
});

/** A link carries a puzzle's string after its `#`. */
async function openLink() {
  const line = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  return line !== "" && open({ puzzle: line });
}

/** The puzzle that the server was started with, unless this browser has seen it. */
async function freshStart() {
  const { puzzle } = await (await fetch("api/v1/start")).json();
  if (!puzzle || JSON.stringify(puzzle) === kept.startedWith) return undefined;
  kept.startedWith = JSON.stringify(puzzle);
  return puzzle;
}

window.addEventListener("hashchange", openLink);
window.addEventListener("beforeprint", () => draw(element("board"), kept.game, { view: shown.view }));
window.addEventListener("afterprint", repaint);
const resumes = restore();
if (resumes) events.dispatchEvent(new Event("change"));
const given = await freshStart();
const hasOpened = (await openLink()) || (given && (await open({ puzzle: given })));
if (!resumes) {
  if (!hasOpened) await emptyBoard();
  kept.past = [];
  repaint();
}
keep();
