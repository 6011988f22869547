// Figures as people read them. The units and the rounding are those of src/graph/quantity.c.

/** @type {Map<string, {least: number, digits: number, steps: string[]}>} */
const SCALES = new Map([
  ["ns", { least: 0, digits: 3, steps: [" ns", " µs", " ms", " s"] }],
  ["bytes", { least: 0, digits: 3, steps: [" B", " kB", " MB", " GB", " TB", " PB"] }],
  ["count", { least: 1e6, digits: 3, steps: ["", " k", " M", " G", " T", " P"] }],
  ["B/s", { least: 0, digits: 4, steps: [" B/s", " KB/s", " MB/s", " GB/s", " TB/s"] }],
  ["hz", { least: 0, digits: 4, steps: [" Hz", " kHz", " MHz", " GHz"] }],
]);

export const UNKNOWN_TEXT = "–";

/** @param {string} digits */
function grouped(digits) {
  return digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** @param {number} number To two decimals, or to three digits if it is small. */
export function formatNumber(number) {
  if (number < 0) return UNKNOWN_TEXT;
  /* Past this, the last digits did not survive the way here. */
  if (number > Number.MAX_SAFE_INTEGER) return number.toExponential(3);
  const rounded = Number(number < 1 ? number.toPrecision(3) : number.toFixed(2));
  return grouped(String(rounded));
}

/**
 * @param {number} size In units.
 * @param {string} unit
 * @param {number} base
 */
export function formatQuantity(size, unit, base) {
  if (size < 0) return UNKNOWN_TEXT;
  const scale = SCALES.get(unit);
  if (!scale || size < scale.least) {
    const suffix = unit === "percent" ? "%" : unit && unit !== "count" ? ` ${unit}` : "";
    return formatNumber(size) + suffix;
  }
  let step = 0;
  for (; size >= base - 0.5 && step + 1 < scale.steps.length; step++) size /= base;
  if (!step && size < 1) return formatNumber(size) + scale.steps[0];
  const decimals = step ? scale.digits - 3 + Number(size < 99.95) + Number(size < 9.995) : 0;
  const rounded = Math.round(size * 10 ** decimals) / 10 ** decimals;
  return grouped(rounded.toFixed(decimals)) + scale.steps[step];
}

/** @param {number} share Negative if it is unknown. */
export function formatShare(share) {
  if (share < 0) return UNKNOWN_TEXT;
  const hundredths = Math.round(share * 1e4);
  return share > 0 && !hundredths ? "<0.01%" : `${(hundredths / 100).toFixed(2)}%`;
}

/** @param {number} difference */
export function signOf(difference) {
  return difference > 0 ? "+" : difference < 0 ? "−" : "";
}

/**
 * "+150.0%", "×58.8", or nothing if there was no cost before.
 * @param {number} before
 * @param {number} after
 */
export function formatGrowth(before, after) {
  if (before <= 0 || after < 0) return "";
  if (after >= 11 * before) return `×${formatNumber(Number((after / before).toPrecision(3)))}`;
  return `${signOf(after - before)}${(Math.abs(after / before - 1) * 100).toFixed(1)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function formatCount(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}
