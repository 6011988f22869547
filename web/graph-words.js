// The call graph's legend and tooltips.
import { html } from "./dom.js";
import { NEW, OLD } from "./metric.js";
import { formatCount, formatNumber } from "./quantity.js";
import { tooltipHeading, tooltipRow } from "./tooltip.js";
/** @import { Metric } from "./metric.js" */

/**
 * @param {string} kind
 * @param {string} meaning
 */
export function legendKey(kind, meaning) {
  return html("span", "", html("i", `key ${kind}`), meaning);
}

/**
 * @param {Metric} metric
 * @param {Drawing} drawing
 */
export function graphLegend(metric, drawing) {
  const drawn = new Set(drawing.functions).size;
  const { nodeThreshold, edgeThreshold } = drawing;
  const extent = `${formatNumber(drawn)} of ${formatCount(metric.nodeCount, "function")}`;
  const limits = [
    nodeThreshold > 0 && `functions under ${nodeThreshold}%`,
    edgeThreshold > 0 && drawing.callers.length > 0 && `most calls under ${edgeThreshold}%`,
  ].filter(Boolean);
  const keys = drawing.changes
    ? [legendKey("slower", "slower"), legendKey("faster", "faster")]
    : [
        legendKey("heat", metric.isGauge ? "mean" : "self cost"),
        drawing.hotEdges.includes(1) && legendKey("hot", "hot path"),
      ];
  return html(
    "footer",
    "",
    html("p", "", extent + (limits.length ? ` · leaves out ${limits.join(" and ")}` : "")),
    html(
      "p",
      "keys",
      ...keys,
      drawing.indirect.includes(1) && legendKey("indirect", "through others"),
    ),
  );
}

/**
 * @param {Metric} metric
 * @param {Drawing} drawing
 * @param {number} node
 */
export function graphTooltip(metric, { functions, sides }, node) {
  const { label, place } = metric.report.describe(functions[node]);
  /** @type {Cost[]} */
  const costs = metric.isGauge ? ["self"] : ["total", "self"];
  const rows = costs.map((cost) => {
    const now = metric.cost(sides[NEW], node, cost);
    const heading = metric.isGauge ? "mean" : cost;
    return metric.isComparison
      ? tooltipRow(heading, `${metric.cost(sides[OLD], node, cost)} → ${now}`)
      : tooltipRow(heading, now, metric.percent(sides[NEW][cost][node]));
  });
  const calls = sides.map((side) => side.calls[node]).reverse();
  return [
    tooltipHeading(label, place),
    ...rows,
    Math.max(...calls) > 0 && tooltipRow("calls", calls.map(formatNumber).join(" → ")),
  ];
}
