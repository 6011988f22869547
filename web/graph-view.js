// The call graph: what is in view, and what is lit.
import { Camera } from "./camera.js";
import { clamp, html, onKeys, onResize, pointIn, svg } from "./dom.js";
import { boundsOf, centerOf, readLayout } from "./graph-layout.js";
import { drawArrows, drawCards } from "./graph-shapes.js";
import { graphLegend, graphTooltip } from "./graph-words.js";
import { hideTooltip, showTooltip } from "./tooltip.js";
import { emptyView, iconButton } from "./widgets.js";
/** @import { App } from "./app.js" */

const READABLE_SCALE = 0.8;
const NATURAL_SCALE = 1.15;
const SCENE_MARGIN = 28;
const ZOOM_STEP = 1.3;
const PAN_STEP = 80;

/**
 * The nodes that some can reach, themselves included.
 * @param {number[]} starts
 * @param {number[]} tails By edge.
 * @param {number[]} heads
 */
function reachable(starts, tails, heads) {
  const reached = new Set(starts);
  for (const node of reached) tails.forEach((tail, i) => tail === node && reached.add(heads[i]));
  return reached;
}

class GraphView {
  /** The camera of the state as we last saw or set it. */
  #camera = "?";
  #selected = -1;
  /** Of the selection's nodes, the one that keys move from. */
  #cursor = -1;
  #notice = html("p", "notice");
  #frame = svg("rect", "frame");

  /**
   * @param {App} app
   * @param {Drawing} drawing
   */
  constructor(app, drawing) {
    this.app = app;
    this.drawing = drawing;
    const { boxes, curves } = readLayout(drawing);
    this.boxes = boxes;
    this.cards = drawCards(app.metric, drawing, boxes);
    this.arrows = drawArrows(app.metric, drawing, curves);
    this.scene = svg("g", "scene");
    this.scene.append(...this.arrows.map(({ arrow }) => arrow), ...this.cards);
    this.scene.append(...this.arrows.map(({ label }) => label));
    const attributes = {
      class: "port",
      tabindex: 0,
      role: "application",
      "aria-label": "Call graph",
    };
    this.port = html("div", attributes, svg("svg", "", this.scene));
    const bends = curves.flat().map((point) => ({ ...point, width: 0, height: 0 }));
    const bounds = boundsOf([...boxes, ...bends], SCENE_MARGIN);
    this.camera = new Camera(this.port, bounds, () => this.#onMove());
    this.map = this.#drawMap();
    const overlays = [this.#notice, this.map, this.#drawControls()];
    const legend = graphLegend(app.metric, drawing);
    this.element = html("div", "view", html("div", "graph", this.port, ...overlays), legend);
    this.#listen();
  }

  #drawControls() {
    return html(
      "div",
      "controls",
      iconButton("plus", "Zoom in", () => this.camera.zoom(ZOOM_STEP)),
      iconButton("minus", "Zoom out", () => this.camera.zoom(1 / ZOOM_STEP)),
      iconButton("fit", "Show all", () => this.#showAll()),
      iconButton("target", "Show the hot path", () => this.#showHotPath()),
    );
  }

  #drawMap() {
    const { x, y, width, height } = this.camera.scene;
    const scale = Math.min(190 / width, 130 / height);
    const size = { width: width * scale, height: height * scale };
    const map = svg("svg", { class: "map", viewBox: `${x} ${y} ${width} ${height}`, ...size });
    this.boxes.forEach((box, node) =>
      map.append(svg("rect", { ...box, class: this.drawing.hotNodes[node] ? "hot" : undefined })),
    );
    map.append(this.#frame);
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      map.addEventListener(type, (event) => {
        const at = pointIn(map, event);
        if (event.buttons) this.camera.look(x + at.x / scale, y + at.y / scale);
      });
    }
    return map;
  }

  #listen() {
    const { port, camera } = this;
    /** @param {Event} event */
    const nodeAt = ({ target }) =>
      Number(/** @type {Element} */ (target).closest(".card")?.getAttribute("data-node") ?? -1);
    port.addEventListener("click", (event) => camera.dragged || this.#select(nodeAt(event), "go"));
    port.addEventListener("pointermove", (event) => {
      const node = event.buttons ? -1 : nodeAt(event);
      if (node < 0) hideTooltip();
      else showTooltip(event, ...graphTooltip(this.app.metric, this.drawing, node));
    });
    port.addEventListener("pointerleave", hideTooltip);
    onResize(port, () => this.#place());
    onKeys(port, {
      ArrowLeft: (event) => this.#onArrow(event, -1, 0),
      ArrowRight: (event) => this.#onArrow(event, 1, 0),
      ArrowUp: (event) => this.#onArrow(event, 0, -1),
      ArrowDown: (event) => this.#onArrow(event, 0, 1),
      "+": () => camera.zoom(ZOOM_STEP),
      "=": () => camera.zoom(ZOOM_STEP),
      "-": () => camera.zoom(1 / ZOOM_STEP),
      0: () => this.#showAll(),
    });
  }

  /**
   * @param {number} node
   * @param {"go" | "adjust"} step
   */
  #select(node, step) {
    this.#cursor = node;
    this.app.select(this.drawing.functions[node] ?? -1, step);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} right
   * @param {number} down
   */
  #onArrow(event, right, down) {
    if (event.shiftKey) return this.camera.pan(right * PAN_STEP, down * PAN_STEP);
    const next = this.#cursor < 0 ? this.#hotPath()[0] : this.#neighbour(right, down);
    if (next !== undefined) this.#select(next, "adjust");
  }

  /**
   * The heaviest caller above or callee below, or else the nearest node that way.
   * @param {number} right
   * @param {number} down
   */
  #neighbour(right, down) {
    const { callers, callees, edgeShares } = this.drawing;
    const from = centerOf(this.boxes[this.#cursor]);
    const offsets = this.boxes.map(centerOf).map(({ x, y }) => ({ x: x - from.x, y: y - from.y }));
    /** @param {number} node */
    const liesAhead = (node) => offsets[node].x * right + offsets[node].y * down > 1;
    /** @param {number} node */
    const distance = (node) => Math.hypot(offsets[node].x, offsets[node].y * (right ? 20 : 1));
    const [near, far] = down > 0 ? [callers, callees] : [callees, callers];
    const [edge] = [...near.keys()]
      .filter((i) => down && near[i] === this.#cursor && liesAhead(far[i]))
      .sort((a, b) => edgeShares[b] - edgeShares[a]);
    const ahead = [...offsets.keys()].filter(liesAhead).sort((a, b) => distance(a) - distance(b));
    return far[edge] ?? ahead[0];
  }

  /** From the top. */
  #hotPath() {
    const hot = [...this.boxes.keys()].filter((node) => this.drawing.hotNodes[node]);
    return hot.sort((a, b) => this.boxes[a].y - this.boxes[b].y);
  }

  #showAll() {
    const { camera } = this;
    const { x, y } = centerOf(camera.scene);
    camera.look(x, y, Math.min(camera.scaleToFit(camera.scene), NATURAL_SCALE));
  }

  /** As much as can be read: all, or the hot path, or as much of its start as fits. */
  #showHotPath() {
    const { camera, port } = this;
    if (camera.scaleToFit(camera.scene) >= READABLE_SCALE) return this.#showAll();
    const path = this.#hotPath().map((node) => this.boxes[node]);
    const scale = clamp(camera.scaleToFit(boundsOf(path, SCENE_MARGIN)), READABLE_SCALE, 0.9);
    const [width, height] = [port.clientWidth / scale, port.clientHeight / scale];
    let shown = boundsOf(path, SCENE_MARGIN);
    while ((shown.width > width || shown.height > height) && path.length > 1) {
      path.pop();
      shown = boundsOf(path, SCENE_MARGIN);
    }
    const { scene } = camera;
    const { x, y } = centerOf(shown);
    /** @type {(middle: number, size: number, start: number, extent: number) => number} */
    const within = (middle, size, start, extent) =>
      size > extent
        ? start + extent / 2
        : clamp(middle, start + size / 2, start + extent - size / 2);
    camera.look(
      within(x, width, scene.x, scene.width),
      within(y, height, scene.y, scene.height),
      scale,
    );
  }

  #place() {
    const { visible, scale, scene } = this.camera;
    this.scene.setAttribute("transform", `scale(${scale}) translate(${-visible.x} ${-visible.y})`);
    for (const [name, value] of Object.entries(visible)) this.#frame.setAttribute(name, `${value}`);
    this.map.classList.toggle("idle", this.camera.scaleToFit(scene) >= scale * 0.95);
  }

  #onMove() {
    this.#place();
    if (this.#camera === "?") return;
    const { x, y, scale } = this.camera;
    this.#camera = `${Math.round(x)}_${Math.round(y)}_${scale.toPrecision(3)}`;
    this.app.remember({ camera: this.#camera });
  }

  /** True if the state had a camera of its own. */
  #restore() {
    const { camera } = this.app.state;
    const [x, y, scale] = camera.split("_").map(Number);
    const isValid = Number.isFinite(x + y + scale);
    this.#camera = "?";
    if (isValid) this.camera.look(x, y, scale);
    else this.#showHotPath();
    this.#camera = camera;
    return isValid;
  }

  /** @param {Box} box */
  #reveal(box) {
    const { visible, scale } = this.camera;
    const both = boundsOf([visible, box], 0);
    if (both.width * both.height <= visible.width * visible.height + 1) return;
    this.camera.look(centerOf(box).x, centerOf(box).y, Math.max(scale, READABLE_SCALE));
  }

  /** @param {number[]} chosen An API call has a node for each caller. */
  #light(chosen) {
    const { functions, callers, callees } = this.drawing;
    const { matches } = this.app;
    const [above, below] = [
      reachable(chosen, callees, callers),
      reachable(chosen, callers, callees),
    ];
    const isNarrowed = chosen.length > 0 || Boolean(matches);
    this.cards.forEach(({ classList }, node) => {
      const isMatch = Boolean(matches?.[functions[node]]);
      classList.toggle("selected", chosen.includes(node));
      classList.toggle("match", isMatch);
      classList.toggle("dim", isNarrowed && !isMatch && !above.has(node) && !below.has(node));
    });
    this.arrows.forEach(({ arrow, label }, edge) => {
      const [leadsIn, leadsOut] = [above.has(callees[edge]), below.has(callers[edge])];
      for (const { classList } of [arrow, label]) {
        classList.toggle("way", leadsIn || leadsOut);
        classList.toggle(
          "direct",
          chosen.includes(callers[edge]) || chosen.includes(callees[edge]),
        );
        classList.toggle("dim", isNarrowed && !leadsIn && !leadsOut);
      }
    });
  }

  update() {
    const { selected, state, report } = this.app;
    const { functions } = this.drawing;
    const chosen = [...functions.keys()].filter((node) => functions[node] === selected);
    if (!chosen.includes(this.#cursor)) this.#cursor = chosen[0] ?? -1;
    const isPlaced = state.camera !== this.#camera && this.#restore();
    if (!isPlaced && selected !== this.#selected && chosen.length)
      this.#reveal(this.boxes[this.#cursor]);
    this.#selected = selected;
    this.#light(chosen);
    const isMissing = selected >= 0 && !chosen.length;
    this.#notice.textContent = isMissing ? `${report.describe(selected).label} is not drawn` : "";
  }
}

/**
 * @param {App} app
 * @returns {View}
 */
export function createGraphView(app) {
  const { drawing } = app.metric.chapter;
  if (!drawing) {
    const reason = "The prof2html that wrote this page was built without Graphviz.";
    return emptyView("No call graph", `${reason} The other views have every figure.`);
  }
  if (!drawing.functions.length) {
    const threshold = `No function reaches ${drawing.nodeThreshold}% of the total.`;
    return emptyView("Nothing to draw", `${threshold} The option -n lowers that.`);
  }
  return new GraphView(app, drawing);
}
