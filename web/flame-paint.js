// The colours of a flame graph, and painting it.
import { fitText } from "./canvas.js";
import { NEW, OLD } from "./metric.js";
import { isDarkTheme, themeColor } from "./theme.js";
/** @import { App } from "./app.js" */
/** @import { Metric } from "./metric.js" */
/** @import { FlameTree, Tile } from "./flame-tree.js" */

export const FLAME_ROW = 22;

/** @type {Record<string, number>} Hues. Plain functions get warm ones, by their library or file. */
export const KIND_HUES = { range: 300, api: 230, kernel: 155, memcpy: 195, memset: 195 };
const WARM_HUES = [62, 38, 85, 22, 50, 98, 74];

/**
 * @param {number} hue
 * @param {number} strength From 0, which is grey, to 1.
 * @param {number} shade From 0 to 1; tells neighbours apart.
 */
export function flameColor(hue, strength, shade = 0.5) {
  const lightness = isDarkTheme() ? 0.3 + 0.16 * strength : 0.95 - 0.14 * strength;
  const chroma = (isDarkTheme() ? 0.1 : 0.125) * strength;
  return `oklch(${lightness + (shade - 0.5) * 0.05} ${chroma} ${hue})`;
}

/**
 * @param {Metric} metric
 * @param {Flame} flame
 * @param {number} box
 */
function tileColor(metric, { nodes, sides }, box) {
  if (metric.isComparison) {
    const [old, now] = [sides[OLD].value[box], sides[NEW].value[box]];
    const size = Math.abs(now - old) / Math.max(now, old);
    const status = metric.chapter.changes?.total[nodes[box]];
    return flameColor(now > old ? 25 : 245, status === "noise" ? 0 : Math.sqrt(size) * 1.15);
  }
  const { kind, module, file, name } = metric.report.catalogue.functions;
  const id = metric.chapter.functions[nodes[box]];
  const hue = KIND_HUES[kind[id]] ?? WARM_HUES[(module[id] + file[id]) % WARM_HUES.length];
  return flameColor(hue, 0.72, (name[id] * 0.618) % 1);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Tile} tile
 * @param {number} inset
 */
function traceTile(pen, { x, depth, width }, inset = 0) {
  const size = Math.max(width - (width > 3 ? 1 : 0) - 2 * inset, 0.4);
  pen.beginPath();
  pen.roundRect(x + inset, depth * FLAME_ROW + inset, size, FLAME_ROW - 1 - 2 * inset, 2);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Tile} tile
 * @param {string} label
 * @param {() => string} figure
 */
function labelTile(pen, { x, depth, width }, label, figure) {
  const y = (depth + 0.5) * FLAME_ROW;
  const text = fitText(pen, label, width - 11);
  pen.fillText(text, x + 5, y);
  if (text !== label) return;
  const end = x + 13 + pen.measureText(text).width;
  if (end + pen.measureText(figure()).width > x + width - 6) return;
  pen.globalAlpha *= 0.66;
  pen.fillText(figure(), end, y);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {App} app
 * @param {FlameTree} tree
 * @param {{tiles: Tile[], gaps: Tile[], top: number, cursor: number}} scene
 */
export function paintFlame(pen, app, tree, { tiles, gaps, top, cursor }) {
  const { metric, matches } = app;
  const { nodes, sides } = tree.flame;
  const [ink, accent, onAccent, plain] = ["ink", "accent", "on-accent", "sunken"].map(themeColor);
  for (const tile of tiles) {
    const { box } = tile;
    const id = metric.chapter.functions[nodes[box]];
    const isSelected = id === app.selected;
    const isFaint = matches ? !matches[id] : tile.depth < tree.depths[top];
    pen.globalAlpha = isFaint && !isSelected ? 0.35 : 1;
    pen.fillStyle = isSelected ? accent : box ? tileColor(metric, tree.flame, box) : plain;
    traceTile(pen, tile);
    pen.fill();
    if (tile.width < 28) continue;
    pen.globalAlpha = isFaint && !isSelected ? 0.65 : 1;
    pen.fillStyle = isSelected ? onAccent : ink;
    labelTile(pen, tile, box ? metric.describe(nodes[box]).label : "all", () =>
      metric.isComparison
        ? metric.change(sides[OLD].value[box], sides[NEW].value[box])
        : metric.quantity(tree.values[box]),
    );
  }
  pen.globalAlpha = 1;
  pen.fillStyle = themeColor("border-strong");
  for (const { x, depth, width } of gaps) pen.fillRect(x, depth * FLAME_ROW, width - 0.5, 4);
  const current = tiles.find((tile) => tile.box === cursor);
  if (!current) return;
  pen.strokeStyle = ink;
  pen.lineWidth = 1.5;
  traceTile(pen, current, 0.75);
  pen.stroke();
}
