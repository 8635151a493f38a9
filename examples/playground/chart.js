// His health along one route or two, as lines.

/**
 * @typedef {object} Line
 * @property {"best" | "own"} kind
 * @property {number} start
 * @property {number[]} healths after each cell that he survived
 * @property {boolean} survived
 * @property {number} cells how many the whole route has
 */

const HEIGHT = 200;
const MARGIN = { top: 22, right: 24, bottom: 24, left: 28 };
/** With more points than this, their labels would run into each other. */
const MAX_LABELS = 10;

/** @type {(parent: Element, name: string, attributes: object, text?: string) => Element} */
function add(parent, name, attributes, text = "") {
  const child = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  for (const [key, value] of Object.entries(attributes)) child.setAttribute(key, value);
  child.textContent = text;
  return child;
}

/** @type {(line: Line) => number[]} */
const pointsOf = ({ start, healths, survived }) => [start, ...healths, ...(survived ? [] : [0])];

/** @type {(figure: HTMLElement, lines: Line[]) => void} */
export function drawChart(figure, lines) {
  figure.replaceChildren();
  if (lines.length === 0) return;
  const highest = Math.max(...lines.flatMap(pointsOf));
  // One large potion would flatten the part where he is in danger.
  const isLogarithmic = highest > 40 * Math.max(...lines.map((line) => line.start));
  const scaled = isLogarithmic ? Math.log1p : Number;
  const routes = lines.length > 1 ? "the best route (solid) and yours (dashed)" : "the best route";
  const caption = figure.appendChild(document.createElement("figcaption"));
  caption.textContent = `Health along ${routes}${isLogarithmic ? ", on a log scale" : ""}`;

  const [width, { cells }] = [figure.clientWidth, lines[0]];
  /** @type {(step: number) => number} */
  const x = (step) => MARGIN.left + (step / cells) * (width - MARGIN.left - MARGIN.right);
  /** @type {(health: number) => number} */
  const y = (health) =>
    MARGIN.top + (1 - scaled(health) / scaled(highest)) * (HEIGHT - MARGIN.top - MARGIN.bottom);

  const spoken = lines.map((line) => pointsOf(line).join(", ")).join("; and ");
  const svg = add(figure, "svg", { width, height: HEIGHT, role: "img", "aria-label": spoken });
  add(svg, "line", { x1: x(0), x2: x(cells), y1: y(0), y2: y(0) });
  add(svg, "text", { x: x(0) - 12, y: y(0) + 4, "text-anchor": "end" }, "0");
  add(svg, "text", { x: x(0), y: HEIGHT - 4, "text-anchor": "middle" }, "start");
  add(svg, "text", { x: x(cells), y: HEIGHT - 4, "text-anchor": "middle" }, "exit");

  for (const line of lines) {
    const [points, group] = [pointsOf(line), add(svg, "g", { class: line.kind })];
    add(group, "polyline", {
      points: points.map((health, step) => [x(step), y(health)]).join(" "),
    });
    const isSparse = points.length <= MAX_LABELS;
    const extremes = [Math.min(...points), Math.max(...points)].map((health) =>
      points.indexOf(health),
    );
    points.forEach((health, step) => {
      if (!isSparse && !extremes.includes(step)) return;
      add(group, "circle", { cx: x(step), cy: y(health), r: 3.5 });
      // Of two lines, the first has a label only at its start, as they could stand on each other.
      if (line !== lines.at(-1) && step > 0) return;
      const label = { x: x(step), y: y(health) - 9, "text-anchor": "middle" };
      add(group, "text", label, health > 0 ? String(health) : "✕");
    });
  }
}
