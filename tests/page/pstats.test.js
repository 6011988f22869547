// A run of the example solver: every view against proftop, and the ways to get around.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertTime,
  card,
  click,
  open,
  press,
  proftop,
  ROOT,
  run,
  selection,
  settle,
  texts,
  tooltip,
  write,
} from "./support.js";

// 24 steps of examples/adv_diff.py, without and with --history, as profcat --keep-parts wrote them.
const parts = `${ROOT}/tests/data/page/plain.dat`;
const slowerParts = `${ROOT}/tests/data/page/history.dat`;
const url = write(parts);
const view = proftop(parts);
const named = (name) => view.functions.find((each) => each.name === name);
const camera = (page) => page.locator(".scene").getAttribute("transform");

test("the table has proftop's rows, in its words", async () => {
  const page = await open(`${url}#view=table`, { viewport: { width: 1400, height: 1400 } });
  const rows = await texts(page, ".rows .row");
  const lines = run("proftop", "--top=0", parts).trimEnd().split("\n").slice(3);
  assert.equal(rows.length, view.functions.length);
  const plain = (cell) => cell.replaceAll(",", "").replace("<0.01%", "0.00%");
  const expected = lines.map((line) => line.trim().split(/ {2,}/));
  assert.deepEqual(
    rows.map((row) => row.slice(2, 8).map(plain).join()).sort(),
    expected
      .map(([calls, self, a, , total, b, each]) => [self, a, total, b, calls, each].join())
      .sort(),
  );
  rows.forEach((row, i) => assertTime(row[2], view.functions[i].self));
});

test("the table sorts and searches", async () => {
  const page = await open(`${url}#view=table`);
  const names = async () => (await texts(page, ".rows .name")).flat();
  await click(page, "button", /Total$/);
  assert.deepEqual((await names()).slice(0, 2), ["step", "diffuse"]);
  await page.getByRole("searchbox").fill("ADV_DIFF ap");
  await click(page, "button", /Function$/);
  assert.deepEqual(await names(), ["apply_operator", "laplacian"]);
  await click(page, "button", /Function$/);
  assert.deepEqual(await names(), ["laplacian", "apply_operator"]);
});

test("the graph opens with its hot path in view and large enough to read", async () => {
  for (const viewport of [
    { width: 1280, height: 720 },
    { width: 390, height: 844 },
  ]) {
    const page = await open(url, { viewport });
    const port = await page.locator(".port").boundingBox();
    for (const name of ["step", "diffuse"]) {
      const { x, y, width, height } = await card(page, name).boundingBox();
      assert.ok(
        x >= 0 && x + width <= port.width && y >= port.y && y + height <= port.y + port.height,
      );
      assert.ok(height >= 48);
      assertTime(await card(page, name).locator(".detail").textContent(), named(name).total);
    }
  }
});

test("a click in the graph lights the ways in and out, and selects in every view", async () => {
  const page = await open(url);
  await card(page, "dot").click();
  const lit = (await texts(page, ".card:not(.dim) .name")).flat().sort();
  assert.deepEqual(lit, ["checkpoint", "diffuse", "dot", "math.fsum", "step", "sum"]);
  assert.equal(await page.locator(".arrow.direct").count(), 4);

  const { id } = named("dot");
  const edges = view.edges.filter((edge) => edge.callee === id).sort((a, b) => b.total - a.total);
  await click(page, "tab", "Callers and callees");
  for (const where of [".inspector", ".butterfly"]) {
    const rows = await texts(page, `${where} .callers .relative`);
    assert.deepEqual(
      rows.map(([name]) => name),
      ["diffuse", "checkpoint"],
    );
    rows.forEach((row, i) => assertTime(row[1], edges[i].total));
  }
  await page.locator(".butterfly .callers .relative").first().click();
  await click(page, "tab", "Table");
  assert.equal((await texts(page, ".row[aria-selected=true]"))[0][0], "diffuse");
  await click(page, "tab", "Graph");
  assert.deepEqual(await texts(page, ".card.selected .name"), [["diffuse"]]);
});

test("the graph pans, zooms and finds", async () => {
  const page = await open(url);
  const before = await card(page, "diffuse").boundingBox();
  await page.mouse.move(before.x + 20, before.y + 20);
  await page.mouse.down();
  await page.mouse.move(before.x + 120, before.y + 70, { steps: 3 });
  await page.mouse.up();
  const moved = await card(page, "diffuse").boundingBox();
  assert.ok(Math.abs(moved.x - before.x - 100) < 2 && Math.abs(moved.y - before.y - 50) < 2);
  assert.equal(await selection(page), undefined);
  const far = await camera(page);
  await page.mouse.wheel(0, -120);
  await page.waitForSelector(`.scene:not([transform="${far}"])`);
  assert.ok((await card(page, "diffuse").boundingBox()).width > moved.width * 1.2);
  await page.getByRole("searchbox").fill("upwind");
  assert.deepEqual(await texts(page, ".card.match .name"), [["upwind_flux"]]);
});

test("the parts have proftop's series", async () => {
  const expected = proftop("--by-part", "--function", "diffuse", parts);
  const page = await open(`${url}#view=parts&fn=0-diffuse`);
  await page.locator(".whole .chart").focus();
  await press(page, "End", "ArrowLeft");
  const [name, , , all] = await tooltip(page);
  assert.equal(name, expected.parts[22].name);
  assertTime(all, expected.parts[22].total);
  for (const cost of ["Total", "Self"]) {
    await click(page, "button", new RegExp(`^${cost}$`));
    await page.locator(".own .chart").focus();
    await press(page, "Home", "ArrowRight");
    assertTime((await tooltip(page))[3], expected.functions[0].series[cost.toLowerCase()][1]);
  }
});

test("the keyboard reaches everything", async () => {
  const page = await open(url);
  await press(page, "1", "ArrowDown", "ArrowDown");
  assert.equal(await selection(page), "diffuse");
  await press(page, "2", "Home", "ArrowDown");
  assert.equal(await selection(page), (await texts(page, ".rows .name"))[1][0]);
  await press(page, "/", ..."advect", "Enter", "Escape", "Escape");
  assert.equal(await selection(page), "advect");
  await press(page, "3", "Enter");
  assert.equal(await selection(page), "step");
  await press(page, "Escape", "?");
  assert.equal(await selection(page), undefined);
  assert.ok(await page.getByRole("dialog").isVisible());
});

test("a link restores the state, and Back undoes a step", async () => {
  const page = await open(url);
  await card(page, "sweep").click();
  await click(page, "button", "Zoom in");
  await click(page, "button", /light and dark/);
  await page.getByRole("searchbox").fill("van");
  await page.waitForURL(/q=van/);
  const copy = await open(page.url());
  assert.equal(await selection(copy), "sweep");
  assert.equal(await copy.locator("html").getAttribute("data-theme"), "dark");
  assert.deepEqual(await texts(copy, ".card.match .name"), [["van_leer"]]);
  const [a, b] = await Promise.all([page, copy].map((each) => card(each, "sweep").boundingBox()));
  assert.ok(Math.hypot(a.x - b.x, a.y - b.y, a.width - b.width) < 4);
  await click(page, "tab", "Table");
  await page.goBack();
  await page.waitForSelector(".port");
});

test("every view fits a phone, in light and dark", async () => {
  for (const [colorScheme, background] of [
    ["light", "rgb(255, 255, 255)"],
    ["dark", "rgb(25, 27, 33)"],
  ]) {
    const page = await open(`${url}#fn=0-dot`, {
      colorScheme,
      viewport: { width: 360, height: 740 },
    });
    assert.equal(
      await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
      background,
    );
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await settle(page);
      const overflows = await page.$$eval("body, main, .view > *, .inspector", (all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className),
      );
      assert.deepEqual(overflows, []);
      assert.ok((await page.locator("main").boundingBox()).height > 300);
    }
  }
});

test("a comparison shows proftop's differences in every view", async () => {
  const inputs = ["--compare", parts, slowerParts];
  const expected = proftop(...inputs);
  const dumps = expected.functions.find((each) => each.name === "dumps");
  const growth = dumps.new.total - dumps.old.total;
  const page = await open(write(...inputs));
  assertTime((await texts(page, ".facts b"))[2][0], expected.new.total - expected.old.total);
  assertTime(await card(page, "dumps").locator(".value").textContent(), growth);
  assert.match(await card(page, "save_history").getAttribute("class"), /\bnew\b/);
  await card(page, "dumps").click();
  assertTime((await texts(page, ".statistics b"))[0][0], growth);
  await click(page, "tab", "Table");
  assertTime((await texts(page, "[aria-selected=true] .change b"))[1][0], growth);
  await click(page, "tab", "Callers and callees");
  const [caller] = await texts(page, ".butterfly .callers .relative");
  assert.match(caller.join(), /^save_history,\+.*,0 ns → /);
  await click(page, "tab", "Parts");
  await page.locator(".whole .chart").last().focus();
  await press(page, "End");
  assertTime((await tooltip(page))[4], expected.parts[23].total - view.parts[23].total);
});
