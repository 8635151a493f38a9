// His health along one route or two, as lines.

/**
 * @typedef {object} Line
 * @property {"best" | "own"} kind
 * @property {string} name
 * @property {number} start
 * @property {number[]} healths after each cell that he survived
 * @property {boolean} survived
 */

/** The chart is drawn in sixteenths of a rem, so that it grows with the text. */
const HEIGHT = 170;
const MARGIN = { top: 22, right: 24, bottom: 24, left: 28 };
/** A route with more cells than this has labels only at its ends and its extremes. */
const MAX_LABELS = 12;

/** @type {(parent: Element, name: string, attributes: object, text?: string) => SVGGraphicsElement} */
function add(parent, name, attributes, text = "") {
  const child = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  for (const [key, value] of Object.entries(attributes)) child.setAttribute(key, value);
  child.textContent = text;
  return /** @type {SVGGraphicsElement} */ (child);
}

/** @type {(line: Line) => number[]} */
const pointsOf = ({ start, healths, survived }) => [start, ...healths, ...(survived ? [] : [0])];

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const overlap = (a, b) =>
  a.left < b.right + 3 && b.left < a.right + 3 && a.top < b.bottom && b.top < a.bottom;

/**
 * Writes `text` above a point, or else below it, or nowhere if other labels are in both places.
 * @type {(group: Element, text: string, x: number, y: number, width: number, taken: DOMRect[]) => void}
 */
function addLabel(group, text, x, y, width, taken) {
  const label = add(group, "text", {}, text);
  const { width: length } = label.getBBox();
  label.setAttribute("x", String(Math.max(2, Math.min(x - length / 2, width - length - 2))));
  for (const baseline of [y - 8, y + 18]) {
    label.setAttribute("y", String(baseline));
    const box = label.getBoundingClientRect();
    if (!taken.some((other) => overlap(box, other))) return void taken.push(box);
  }
  label.remove();
}

/**
 * `cells` is how many a whole route has.
 * @type {(figure: HTMLElement, lines: Line[], cells: number) => void}
 */
export function drawChart(figure, lines, cells) {
  figure.replaceChildren();
  if (lines.length === 0) return;
  const highest = Math.max(...lines.flatMap(pointsOf));
  // One large potion would flatten the part where he is in danger.
  const isLogarithmic = highest > 40 * Math.max(...lines.map((line) => line.start));
  const scaled = isLogarithmic ? Math.log1p : Number;
  const routes =
    lines.length > 1 ? `${lines[0].name} (solid) and ${lines[1].name} (dashed)` : lines[0].name;
  const caption = figure.appendChild(document.createElement("figcaption"));
  caption.textContent = `Health along ${routes}${isLogarithmic ? ", on a log scale" : ""}`;

  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = (figure.clientWidth * 16) / rem;
  /** @type {(step: number) => number} */
  const x = (step) => MARGIN.left + (step / cells) * (width - MARGIN.left - MARGIN.right);
  /** @type {(health: number) => number} */
  const y = (health) =>
    MARGIN.top + (1 - scaled(health) / scaled(highest)) * (HEIGHT - MARGIN.top - MARGIN.bottom);

  const spoken = lines.map((line) => pointsOf(line).join(", ")).join("; and ");
  const svg = add(figure, "svg", {
    viewBox: `0 0 ${width} ${HEIGHT}`,
    role: "img",
    "aria-label": spoken,
  });
  add(svg, "line", { x1: x(0), x2: x(cells), y1: y(0), y2: y(0) });
  add(svg, "text", { x: x(0) - 12, y: y(0) + 4, "text-anchor": "end" }, "0");
  add(svg, "text", { x: x(0), y: HEIGHT - 4, "text-anchor": "middle" }, "start");
  add(svg, "text", { x: x(cells), y: HEIGHT - 4, "text-anchor": "middle" }, "exit");

  const taken = Array.from(svg.querySelectorAll("text"), (text) => text.getBoundingClientRect());
  const [strokes, labels] = [add(svg, "g", {}), add(svg, "g", {})];
  // The last line is the one that the text is about, so its labels get their places first.
  for (const line of lines.toReversed()) {
    const points = pointsOf(line);
    const [stroke, group] = [strokes, labels].map((layer) => add(layer, "g", { class: line.kind }));
    add(stroke, "polyline", {
      points: points.map((health, step) => [x(step), y(health)]).join(" "),
    });
    const extremes = [Math.min(...points), Math.max(...points)].map((health) =>
      points.indexOf(health),
    );
    const others = cells <= MAX_LABELS && line === lines.at(-1) ? points.keys() : [];
    for (const step of new Set([0, points.length - 1, ...extremes, ...others])) {
      add(stroke, "circle", { cx: x(step), cy: y(points[step]), r: 3.5 });
      addLabel(group, String(points[step] || "✕"), x(step), y(points[step]), width, taken);
    }
  }
}
