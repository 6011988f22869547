// Prints how long a page takes to open and to respond, in seconds, as JSON: page.js FILE
import { pathToFileURL } from "node:url";
import { launch } from "../tests/page/browser.js";

const RUNS = 5;

/** Runs in the page. Each figure ends when the next frame has been painted. */
async function measure() {
  const painted = () =>
    new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  const time = async (action) => {
    const start = performance.now();
    action();
    return (await painted()) - start;
  };
  while (!document.querySelector("main > *")) await painted();
  const open = await painted();
  const [, table, ...others] = document.querySelectorAll("[role=tab]");
  const views = [];
  for (const tab of [...others, table]) views.push(await time(() => tab.click()));
  const sort = await time(() => document.querySelector(".head .function button").click());
  const select = await time(() => document.querySelector(".rows .row").click());
  const scrolls = [];
  for (let i = 0; i < 30; i++) {
    scrolls.push(await time(() => (document.querySelector(".table").scrollTop += 900)));
  }
  const input = Object.assign(document.querySelector("input"), { value: "1" });
  const search = await time(() => input.dispatchEvent(new Event("input")));
  return {
    open,
    action: Math.max(...views, sort, select, search),
    scroll: scrolls.sort((a, b) => a - b)[15],
  };
}

const browser = await launch();
const runs = [];
for (let i = 0; i < RUNS; i++) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(pathToFileURL(process.argv[2]).href, { waitUntil: "commit" });
  runs.push(await page.evaluate(measure));
  await page.close();
}
await browser.close();
const median = (key) => runs.map((run) => run[key] / 1000).sort((a, b) => a - b)[RUNS >> 1];
console.log(
  JSON.stringify(Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(key)]))),
);
