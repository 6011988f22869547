// Cost per time step or rank: the whole, stacked by the top functions, and the selection's own.
import { button, clamp, fill, html, onResize } from "./dom.js";
import { legendKey } from "./graph-words.js";
import { estimateMark, growthOf, NEW, OLD } from "./metric.js";
import { PartsChart, zoomToParts } from "./parts-chart.js";
import { ceilingOf } from "./parts-paint.js";
import { seriesOf, stretchOf, valuesOf } from "./parts-series.js";
import { formatCount, formatNumber } from "./quantity.js";
import { themeColor } from "./theme.js";
import { tooltipHeading, tooltipRow } from "./tooltip.js";
import { emptyView, swatch, toggle } from "./widgets.js";
/** @import { App } from "./app.js" */
/** @import { Plot } from "./parts-paint.js" */

const LISTED_OUTLIERS = 5;
const AROUND_AN_OUTLIER = 20;

/** @param {number} index */
function layerColor(index) {
  return themeColor(`series-${index + 1}`);
}

class PartsView {
  #legend = html("div", "legend");
  #outliers = html("div", "outliers");
  #ownHeading = html("h2");
  #ownNote = html("p", "hint");
  #note = html("p");

  /**
   * @param {App} app
   * @param {NonNullable<Chapter["parts"]>} parts
   */
  constructor(app, parts) {
    const { metric, report } = app;
    this.app = app;
    this.parts = parts;
    this.order = metric.isComparison ? [OLD, NEW] : [NEW];
    this.names = parts.sides.map((side) => side.names.map((id) => report.strings[id]));
    this.stacked = parts.stacked.filter((node) =>
      parts.sides.some((side) => seriesOf(side, node, "self")?.sums.some(Boolean)),
    );
    this.wholes = parts.sides.map(
      (_, side) => new PartsChart(app, "Cost per part", (part) => this.#describeWhole(side, part)),
    );
    this.owns = parts.sides.map(
      (_, side) =>
        new PartsChart(app, "The selection per part", (part) => this.#describeOwn(side, part)),
    );
    this.cost = toggle({ "": "Total", self: "Self" }, (series) => app.go({ series }));
    this.reset = button("plain", () => app.go({ range: "" }), "Reset zoom");
    this.ownCharts = this.#sideBySide(this.owns);
    const heading = html("h2", "", `${metric.name} per part`);
    const hint = html("span", "hint", "Drag to zoom");
    const whole = [
      html("header", "", heading, this.reset, hint),
      this.#legend,
      this.#sideBySide(this.wholes),
    ];
    const own = [
      html("header", "", this.#ownHeading, this.cost.element),
      this.#ownNote,
      this.ownCharts,
    ];
    const body = html(
      "div",
      "parts",
      html("section", "whole", ...whole, this.#outliers),
      html("section", "own", ...own),
    );
    const keys = html(
      "p",
      "keys",
      legendKey("outlier", "outlier"),
      legendKey("beyond", "off the scale"),
    );
    this.element = html("div", "view", body, html("footer", "", this.#note, keys));
    onResize(body, () => this.#explain());
  }

  /** @returns {Cost} */
  get #cost() {
    return this.app.state.series === "self" ? "self" : "total";
  }

  /** @param {PartsChart[]} charts */
  #sideBySide(charts) {
    const figures = this.order.map((side) => {
      const caption = this.order.length > 1 && html("figcaption", "", side === OLD ? "Old" : "New");
      return html("figure", "", caption, charts[side].element);
    });
    return html("div", "charts", ...figures);
  }

  /**
   * @param {number} side
   * @param {Series | undefined} series Without one, the side has no such cost.
   * @param {string} color
   * @param {Plot["layers"]} layers
   */
  #plot(side, series, color, layers = []) {
    const names = this.names[side];
    const range = /^(\d+)-(\d+)$/.exec(this.app.state.range);
    const first = clamp(Number(range?.[1] ?? 0), 0, names.length);
    const end = clamp(Number(range?.[2] ?? Infinity) + 1, first, names.length);
    const values = series ? valuesOf(series, names.length) : [];
    const outliers = series?.outliers ?? [];
    return { names, values, outliers, color, layers, first, end: series ? end : first };
  }

  /**
   * @param {PartsChart[]} charts
   * @param {Omit<Plot, "ceiling">[]} plots
   */
  #show(charts, plots) {
    const ceiling = ceilingOf(plots);
    charts.forEach((chart, side) => chart.show({ ...plots[side], ceiling }));
  }

  /**
   * A part's value, and how it differs from the old run's part in the same place.
   * @param {number} side
   * @param {number} part
   * @param {(side: PartsSide) => Series | undefined} pick
   */
  #figures(side, part, pick, mark = "") {
    const { metric } = this.app;
    const [now, old] = this.parts.sides.map((each) => pick(each)?.sums[part] ?? 0);
    const pairs = metric.isComparison && side === NEW && !metric.summary.perPart;
    const value = mark + metric.quantity(side === NEW ? now : old);
    return pairs ? [value, metric.change(old, now)] : [value];
  }

  /**
   * @param {number} side
   * @param {number} part
   * @param {Series} series
   */
  #heading(side, part, { outliers }) {
    const place = `part ${formatNumber(part + 1)} of ${formatNumber(this.names[side].length)}`;
    return tooltipHeading(
      this.names[side][part],
      outliers?.includes(part) ? `${place} · outlier` : place,
    );
  }

  /**
   * @param {number} side
   * @param {number} part
   */
  #describeWhole(side, part) {
    const { metric } = this.app;
    const rows = this.stacked.map((node, i) => {
      const label = html("span", "", swatch(layerColor(i)), metric.describe(node).label);
      const mark = estimateMark(metric.chapter.sides[side], node, "self");
      return tooltipRow(
        label,
        ...this.#figures(side, part, (each) => seriesOf(each, node, "self"), mark),
      );
    });
    const whole = tooltipRow("all", ...this.#figures(side, part, (each) => each.whole));
    return [this.#heading(side, part, this.parts.sides[side].whole), whole, ...rows];
  }

  /**
   * @param {number} side
   * @param {number} part
   */
  #describeOwn(side, part) {
    const { metric, node } = this.app;
    /** @param {PartsSide} each */
    const pick = (each) => seriesOf(each, node, this.#cost);
    const series = pick(this.parts.sides[side]);
    if (!series) return [];
    const mark = estimateMark(metric.chapter.sides[side], node, this.#cost);
    if (series.outliers) {
      const figures = this.#figures(side, part, pick, mark);
      const isPaired = this.parts.sides.every((each) => !pick(each) || pick(each)?.outliers);
      return [
        this.#heading(side, part, series),
        tooltipRow(this.#cost, ...figures.slice(0, isPaired ? 2 : 1)),
      ];
    }
    const names = this.names[side];
    const { first, end, mean } = stretchOf(series, names.length, part);
    const heading = tooltipHeading(
      formatCount(end - first, "part"),
      `${names[first]} to ${names[end - 1]}`,
    );
    return [heading, tooltipRow(`mean ${this.#cost}`, mark + metric.quantity(mean))];
  }

  #showWhole() {
    const { app, stacked } = this;
    const { metric } = app;
    const plots = this.parts.sides.map((side, index) => {
      const layers = stacked.flatMap((node, i) => {
        const values = seriesOf(side, node, "self")?.sums;
        return values ? [{ values, color: layerColor(i) }] : [];
      });
      return this.#plot(
        index,
        side.whole,
        stacked.length ? themeColor("series-rest") : layerColor(0),
        layers,
      );
    });
    const focused = [...this.#legend.children].findIndex((item) => item === document.activeElement);
    const items = stacked.map((node, i) => {
      const { label, place } = metric.describe(node);
      const figure = metric.isComparison
        ? metric.difference(growthOf(metric.chapter, node, "self"))
        : metric.percent(metric.chapter.sides[NEW].self[node]);
      const attributes = { title: `${label}  ${place}`, "aria-pressed": node === app.node };
      const content = [swatch(layerColor(i)), html("span", "", label), html("small", "", figure)];
      return button(attributes, () => app.selectNode(node), ...content);
    });
    const rest =
      items.length > 0 && html("span", "", swatch(themeColor("series-rest")), "all others");
    fill(this.#legend, ...items, rest);
    items[focused]?.focus();
    return plots;
  }

  #showOwn() {
    const { metric, node } = this.app;
    const all = this.parts.sides.map((side) => seriesOf(side, node, this.#cost));
    const hasAny = all.some(Boolean);
    let note = "";
    if (!this.parts.sides.some((side) => side.nodes.length)) {
      note =
        "The input has only each part's total. For each function's, give prof2html the parts, or a file from profcat --keep-parts.";
    } else if (node < 0) {
      note = "Select a function to see its own cost in each part.";
    } else if (!hasAny) {
      note =
        "This page has no series for it; proftop --by-part --function gives any that is known.";
    } else if (all.some((series) => series && !series.outliers)) {
      note = "Means over stretches of parts. Only costlier functions have a figure for each.";
    }
    this.#ownHeading.textContent = node < 0 ? "Selection" : metric.describe(node).label;
    this.#ownNote.textContent = note;
    this.cost.element.hidden = this.ownCharts.hidden = !hasAny;
    this.cost.show(this.app.state.series);
    return all.map((series, side) => this.#plot(side, series, themeColor("accent")));
  }

  #listOutliers() {
    const { sums, outliers = [] } = this.parts.sides[NEW].whole;
    const highest = outliers.toSorted((a, b) => sums[b] - sums[a]).slice(0, LISTED_OUTLIERS);
    const chips = highest.map((part) => {
      const zoom = () =>
        zoomToParts(this.app, part - AROUND_AN_OUTLIER, part + AROUND_AN_OUTLIER + 1);
      const name = this.names[NEW][part];
      const value = html("b", "", this.app.metric.quantity(sums[part]));
      return button(
        { class: "chip", title: name },
        zoom,
        name.slice(name.lastIndexOf("/") + 1),
        value,
      );
    });
    const where = this.app.metric.isComparison ? " in the new run" : "";
    fill(
      this.#outliers,
      html("span", "", formatCount(outliers.length, "outlier") + where),
      ...chips,
    );
  }

  #explain() {
    const perBar = Math.max(...this.wholes.map((chart) => chart.perBar));
    this.#note.textContent = [
      this.stacked.length > 0 && "Stacked by self cost",
      perBar > 1 &&
        `Each bar is the mean of up to ${perBar} parts, with their highest in a lighter shade`,
    ]
      .filter(Boolean)
      .join(" · ");
  }

  update() {
    if (!this.#outliers.firstChild) this.#listOutliers();
    this.reset.hidden = !this.app.state.range;
    const [wholes, owns] = [this.#showWhole(), this.#showOwn()];
    this.#show(this.wholes, wholes);
    this.#show(this.owns, owns);
    this.#explain();
  }
}

/**
 * @param {App} app
 * @returns {View}
 */
export function createPartsView(app) {
  const { chapter, summary, isGauge, name } = app.metric;
  if (chapter.parts) return new PartsView(app, chapter.parts);
  if (isGauge) return emptyView("No parts", `${name} is a mean, and has no figure for each part.`);
  if (summary.sides.some((side) => side.parts > 1)) {
    const cure = "Give prof2html the parts, or a file from profcat --keep-parts.";
    return emptyView("No parts", `What fell to each part is not known. ${cure}`);
  }
  const hint = "Give prof2html a profile for each time step or rank to see how the cost moves.";
  return emptyView("Only one part", hint);
}
