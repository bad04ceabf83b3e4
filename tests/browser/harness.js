// Runs the real binary, and a headless Chromium on its page.
//
// SUGU names the binary, CHROMIUM the browser, and SHOTS a folder for screenshots.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));

const sugu = process.env.SUGU ?? `${root}/target/debug/sugu`;

export const instance = (name) => JSON.parse(execFileSync(sugu, ["convert", "--to", "json", `${root}/instances/${name}.txt`]));

export async function serve(...args) {
  const child = spawn(sugu, ["play", ...args], { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(child.stdout, "data");
  const stop = async () => child.exitCode === null && child.kill("SIGINT") && once(child, "exit");
  return { url: String(line).trim(), stop };
}

export const launch = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--no-sandbox", "--disable-background-networking"] });

/** Holds back the page's next request to a route. Gives a function that awaits it, does something meanwhile, and lets it go. */
export async function hold(page, route) {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route(`**/api/v1/${route}`, arrive, { times: 1 });
  return async (meanwhile) => {
    const request = await arrived;
    await meanwhile?.();
    await request.continue();
  };
}

/** Opens the page for a test, which fails if a script throws. */
export async function visit(test, browser, args = [], options = {}) {
  const server = await serve("--port", "0", ...args);
  const context = await browser.newContext({ viewport: { width: 1180, height: 820 }, ...options });
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.setDefaultTimeout(30_000);
  test.after(async () => {
    await context.close();
    await server.stop();
    assert.deepEqual(errors, []);
  });
  await page.goto(server.url);
  await page.locator(".cell").first().waitFor();
  return {
    page,
    server,
    cell: (name) => page.locator(`#board [aria-label^="${name},"]`),
    press: (name) => page.getByRole("button", { name, exact: true }).and(page.locator(":visible")).last().click(),
    shows: (selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor(),
    shot: (name) => process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png` }),
    /** The point at a row and column, counted in cells from the board's corner. */
    async point(row, column) {
      const [board, cell] = [await page.locator("#board").boundingBox(), await page.locator("#board .cell").first().boundingBox()];
      return [board.x + column * cell.width, board.y + row * cell.height];
    },
  };
}
