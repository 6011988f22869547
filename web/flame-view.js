// The flame graph, from the roots down or from the leaves up.
import { startPainting } from "./canvas.js";
import { button, clamp, fill, html, onKeys, onResize, pointIn } from "./dom.js";
import { FLAME_ROW, flameColor, KIND_HUES, paintFlame } from "./flame-paint.js";
import { FlameTree } from "./flame-tree.js";
import { legendKey } from "./graph-words.js";
import { NEW, OLD } from "./metric.js";
import { formatNumber } from "./quantity.js";
import { hideTooltip, showTooltip, tooltipHeading, tooltipRow } from "./tooltip.js";
import { swatch, toggle } from "./widgets.js";
/** @import { App } from "./app.js" */
/** @import { Tile } from "./flame-tree.js" */

class FlameView {
  #canvas = html("canvas");
  #sheet = html("div", "sheet", this.#canvas);
  #note = html("p");
  #keys = html("p", "keys");
  /** @type {ReturnType<FlameTree["arrange"]>} */
  #arranged = { tiles: [], gaps: [], rows: 0 };
  /** @type {Map<string, FlameTree>} */
  #trees = new Map();
  #cursor = -1;

  /**
   * @param {App} app
   * @param {NonNullable<Chapter["flames"]>} flames
   */
  constructor(app, flames) {
    this.app = app;
    this.flames = flames;
    this.direction = toggle({ "": "Top down", up: "Bottom up" }, (flame) => {
      this.#cursor = -1;
      app.go({ flame, zoom: "" });
    });
    this.widths = toggle({ "": "New widths", old: "Old widths" }, (widths) => app.go({ widths }));
    this.reset = button("plain", () => this.#zoom(0), "Reset zoom");
    const hint = html("span", "hint", "Click a box to select it, and again to zoom");
    const sides = app.metric.isComparison && this.widths.element;
    const bar = html("div", "options", this.direction.element, sides, this.reset, hint);
    const attributes = {
      class: "flame",
      tabindex: 0,
      role: "application",
      "aria-label": "Flame graph",
    };
    this.scroller = html("div", attributes, this.#sheet);
    this.element = html(
      "div",
      "view",
      bar,
      this.scroller,
      html("footer", "", this.#note, this.#keys),
    );
    this.#listen();
  }

  get #isUpward() {
    return this.app.state.flame === "up";
  }

  get #side() {
    return this.app.metric.isComparison && this.app.state.widths === "old" ? OLD : NEW;
  }

  get #tree() {
    const key = `${this.#isUpward} ${this.#side}`;
    const flame = this.#isUpward ? this.flames.up : this.flames.down;
    const tree = this.#trees.get(key) ?? new FlameTree(flame, this.#side);
    this.#trees.set(key, tree);
    return tree;
  }

  /** The box that fills the width. */
  get #top() {
    const box = Number(this.app.state.zoom);
    return this.#tree.values[box] > 0 ? box : 0;
  }

  #listen() {
    const { scroller } = this;
    scroller.addEventListener("scroll", () => this.#paint());
    onResize(scroller, () => this.update());
    this.#canvas.addEventListener("pointermove", (event) => {
      const [tile, gap] = [this.#arranged.tiles, this.#arranged.gaps].map((all) =>
        this.#hit(all, event),
      );
      if (tile) showTooltip(event, ...this.#describe(tile.box));
      else if (gap)
        showTooltip(event, tooltipHeading("Too narrow to draw at this zoom, or left out"));
      else hideTooltip();
    });
    this.#canvas.addEventListener("click", (event) => {
      const box = this.#hit(this.#arranged.tiles, event)?.box ?? -1;
      const isAbove = this.#tree.depths[box] < this.#tree.depths[this.#top];
      if (box >= 0 && (box === this.#cursor || isAbove)) this.#zoom(box);
      else this.#select(box, "go");
    });
    scroller.addEventListener("pointerleave", hideTooltip);
    scroller.addEventListener("blur", hideTooltip);
    onKeys(scroller, {
      ArrowLeft: () => this.#move(-1, 0),
      ArrowRight: () => this.#move(1, 0),
      ArrowUp: () => this.#move(0, -1),
      ArrowDown: () => this.#move(0, 1),
      Enter: () => this.#zoom(Math.max(this.#cursor, 0)),
      Backspace: () => this.#zoom(this.#tree.parents[this.#top]),
    });
  }

  /**
   * @param {Tile[]} tiles
   * @param {MouseEvent} event
   */
  #hit(tiles, event) {
    const { x, y } = pointIn(this.#sheet, event);
    const depth = Math.floor(y / FLAME_ROW);
    return tiles.find((tile) => tile.depth === depth && x >= tile.x && x < tile.x + tile.width);
  }

  /** @param {number} box */
  #zoom(box) {
    hideTooltip();
    this.app.go({ zoom: box ? String(box) : "" });
  }

  /**
   * @param {number} box
   * @param {"go" | "adjust"} step
   */
  #select(box, step) {
    this.#cursor = box;
    this.app.selectNode(this.#tree.flame.nodes[box] ?? -1, step);
    this.#paint();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #move(right, down) {
    const { tiles } = this.#arranged;
    const from = tiles.find(({ box }) => box === this.#cursor) ?? tiles[0];
    if (!from) return;
    const row = tiles.filter(({ depth }) => depth === from.depth + down);
    const over = row.find(({ x, width }) => x <= from.x + 0.01 && from.x + 0.01 < x + width);
    const to = (down ? over : row[row.indexOf(from) + right]) ?? from;
    this.#reveal(to);
    this.#select(to.box, "adjust");
    const { left, top } = this.#sheet.getBoundingClientRect();
    const at = { clientX: left + to.x, clientY: top + (to.depth + 0.6) * FLAME_ROW };
    showTooltip(at, ...this.#describe(to.box));
  }

  /** @param {Tile} tile */
  #reveal({ depth }) {
    const { scrollTop, clientHeight } = this.scroller;
    const lowest = (depth + 3) * FLAME_ROW - clientHeight;
    this.scroller.scrollTop = clamp(scrollTop, lowest, (depth - 1) * FLAME_ROW);
  }

  /** @param {number} box */
  #describe(box) {
    const { metric } = this.app;
    const { nodes, sides } = this.#tree.flame;
    const { label, place } = box ? metric.describe(nodes[box]) : { label: "All stacks", place: "" };
    const mark = this.flames.estimated ? "~" : "";
    /** @type {(heading: string, key: keyof Flame["sides"][0]) => HTMLElement} */
    const row = (heading, key) => {
      const now = sides[NEW][key][box];
      if (!metric.isComparison)
        return tooltipRow(heading, mark + metric.quantity(now), metric.percent(now));
      const old = sides[OLD][key][box];
      const both = `${mark}${metric.quantity(old)} → ${mark}${metric.quantity(now)}`;
      return tooltipRow(heading, both, metric.change(old, now));
    };
    return [
      tooltipHeading(label, place),
      row(this.#isUpward && this.#tree.depths[box] === 1 ? "self" : "on this path", "value"),
      !this.#isUpward && box > 0 && row("self", "own"),
      sides.some((side) => side.omitted[box] > 0) && row("left out below", "omitted"),
    ];
  }

  #paint() {
    const { scrollTop, clientHeight } = this.scroller;
    const height = Math.min(clientHeight, this.#sheet.clientHeight);
    const pen = startPainting(this.#canvas, this.#sheet.clientWidth, height);
    pen.translate(0, -scrollTop);
    /** @param {Tile} tile */
    const isInView = ({ depth }) =>
      (depth + 1) * FLAME_ROW > scrollTop && depth * FLAME_ROW < scrollTop + height;
    const [tiles, gaps] = [this.#arranged.tiles, this.#arranged.gaps].map((all) =>
      all.filter(isInView),
    );
    paintFlame(pen, this.app, this.#tree, { tiles, gaps, top: this.#top, cursor: this.#cursor });
  }

  #explain() {
    const { metric } = this.app;
    const { values, omitted } = this.#tree;
    const lost = omitted.reduce((sum, value) => sum + value, 0);
    const share = (/** @type {number} */ value) => metric.percent(value, this.#side);
    const notes = [
      this.#isUpward ? "Self costs, with their callers below" : "Callers above their callees",
      values[0] < metric.summary.sides[this.#side].total * 0.9999 &&
        `covers ${share(values[0])} of the total`,
      lost > 0 &&
        `has the ${formatNumber(values.length)} widest boxes, which cuts ${share(lost)} of the cost short`,
      this.flames.estimated && "some stacks lack frames, so widths are estimates",
    ];
    this.#note.textContent = notes.filter(Boolean).join(" · ");
    const { kind } = metric.report.catalogue.functions;
    const kinds = Object.keys(KIND_HUES).filter((name) => kind.includes(name));
    const keys = metric.isComparison
      ? [legendKey("slower", "slower"), legendKey("faster", "faster")]
      : kinds.map((name) => html("span", "", swatch(flameColor(KIND_HUES[name], 0.72)), name));
    fill(this.#keys, ...keys);
  }

  update() {
    const { state, node } = this.app;
    const tree = this.#tree;
    this.direction.show(state.flame);
    this.widths.show(state.widths);
    this.reset.hidden = !this.#top;
    this.#explain();
    this.#arranged = tree.arrange(this.#top, this.#sheet.clientWidth);
    this.#sheet.style.height = `${this.#arranged.rows * FLAME_ROW}px`;
    if (tree.flame.nodes[this.#cursor] !== node) {
      const own = this.#arranged.tiles.filter(({ box }) => box && tree.flame.nodes[box] === node);
      const [widest] = own.sort((a, b) => b.width - a.width);
      this.#cursor = widest?.box ?? -1;
      if (widest) this.#reveal(widest);
    }
    this.#paint();
  }
}

/**
 * @param {App} app
 * @returns {View}
 */
export function createFlameView(app) {
  return new FlameView(
    app,
    /** @type {NonNullable<Chapter["flames"]>} */ (app.metric.chapter.flames),
  );
}
