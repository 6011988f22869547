// Writing pages, and using them as a person would. Any error or request on a page fails its test.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";

export const ROOT = resolve(import.meta.dirname, "../..");
const BUILD = resolve(process.env.PROFKIT_BUILD ?? join(ROOT, "build"));
const scratch = mkdtempSync(join(tmpdir(), "profkit-page-"));
process.chdir(scratch);

const browser = await launch();
export const problems = [];
let pageCount = 0;

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(problems.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function run(command, ...words) {
  return execFileSync(join(BUILD, command), words, { stdio: "pipe", maxBuffer: 1e9 }).toString();
}

export function proftop(...words) {
  return JSON.parse(run("proftop", "-T", "json", ...words));
}

/** Gives the page's URL. */
export function write(...words) {
  const path = `page${pageCount++}.html`;
  run("prof2html", ...words, "-o", path);
  return pathToFileURL(path).href;
}

export function writeStacks(path, stacks) {
  const lines = Object.entries(stacks).map(([stack, value]) => `${stack} ${value}\n`);
  writeFileSync(path, lines.join(""));
  return path;
}

export async function open(url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => problems.push(message.text()));
  page.on("dialog", (dialog) => problems.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
  await page.goto(url);
  await page.waitForSelector("main > *, body > .empty");
  return page;
}

/** Waits until the page has reacted and painted. */
export function settle(page) {
  return page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settle(page);
}

export async function click(page, role, name) {
  await page.getByRole(role, { name }).first().click();
  await settle(page);
}

/** For each element that matches, its pieces of text. */
export function texts(page, selector) {
  return page.$$eval(selector, (elements) => {
    const pieces = (node) =>
      node.nodeType === Node.TEXT_NODE || node.matches(".name")
        ? [node.textContent]
        : [...node.childNodes].flatMap(pieces);
    return elements.map((element) => pieces(element).filter((piece) => piece.trim()));
  });
}

export async function selection(page) {
  return (await texts(page, ".inspector h2"))[0]?.[0];
}

export async function tooltip(page) {
  return (await texts(page, ".tooltip:not([hidden])"))[0];
}

export function card(page, name) {
  return page.locator(".card", { has: page.getByText(name, { exact: true }) });
}

/** Moves the mouse to a share of the flame graph's width, in one of its rows. */
export async function pointAtFlame(page, share, row) {
  const { x, y, width } = await page.locator(".flame canvas").boundingBox();
  const point = [x + share * width, y + (row + 0.5) * 22];
  await page.mouse.move(...point);
  return point;
}

/** Checks a time as the page gives it, to three digits, against nanoseconds. */
export function assertTime(text, nanoseconds) {
  const [, sign, number, unit] = /^([+−]?)([\d.]+) (ns|µs|ms|s)$/.exec(text) ?? assert.fail(text);
  const scale = 1000 ** ["ns", "µs", "ms", "s"].indexOf(unit);
  const halfDigit = (scale * 10 ** -(number.split(".")[1]?.length ?? 0)) / 2;
  const value = (sign === "−" ? -scale : scale) * number;
  assert.ok(Math.abs(value - nanoseconds) <= halfDigit * 1.000001, `${text} for ${nanoseconds}`);
}
