// The charts of the last seconds, with a line for each variant.

import { make } from "../assets/dom.js";
import { font, palette, prepare, roundUp } from "../assets/scene.js";

/** Samples further apart than this many seconds have a gap between them. */
const longestJoin = 1.2;

/** @param {number | null} value */
export function figure(value) {
  if (value === null) return "–";
  return value.toFixed(value < 10 ? 1 : 0);
}

const legend = make("p", { className: "legend" });

/**
 * @param {HTMLElement} charts
 * @param {{name: string, color: string}[]} lines
 */
export function showLegend(charts, lines) {
  legend.replaceChildren(...lines.map(({ name, color }) => {
    const entry = make("span", {}, name);
    entry.style.setProperty("--color", color);
    return entry;
  }));
  charts.prepend(legend);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{color: string, points: (number | null)[]}[]} lines
 * @param {number} seconds How far back the points reach.
 */
export function drawChart(canvas, lines, seconds) {
  const { pen, width, height } = prepare(canvas);
  const em = 0.86 * parseFloat(getComputedStyle(canvas).fontSize);
  const left = 2.9 * em, right = width - em / 2, top = em, bottom = height - 1.7 * em;
  const most = Math.max(10, ...lines.flatMap((line) => line.points.map((value) => value ?? 0)));
  const step = roundUp(most / 10), half = Math.ceil(most / 2 / step) * step;
  const y = (/** @type {number} */ value) => bottom - ((bottom - top) * value) / (2 * half);

  pen.font = font(em);
  pen.textBaseline = "middle";
  pen.textAlign = "right";
  for (const value of [0, half, 2 * half]) {
    pen.fillStyle = value ? palette.grid : palette.rule;
    pen.fillRect(left, Math.round(y(value)), right - left, 1);
    pen.fillStyle = palette.muted;
    pen.fillText(value < 10_000 ? `${value}` : `${value / 1000}k`, left - em / 2, y(value));
  }
  pen.fillText("now", right, bottom + em);
  pen.textAlign = "left";
  pen.fillText(`${seconds} s ago`, left, bottom + em);

  const paths = lines.map(({ points }) => {
    const path = new Path2D();
    let last = -Infinity;
    points.forEach((value, i) => {
      if (value === null) return;
      const x = left + ((right - left) * (i + 1)) / points.length;
      if (((i - last) * seconds) / points.length > longestJoin) path.moveTo(x - em / 4, y(value));
      path.lineTo(x, y(value));
      last = i;
    });
    return path;
  });
  pen.lineWidth = em / 6;
  pen.lineJoin = "round";
  // A second pass in staggered dashes makes lines that coincide show as stripes.
  const dash = em / 2;
  for (const dashes of [[], [dash, dash * (lines.length - 1)]]) {
    pen.setLineDash(dashes);
    lines.forEach(({ color }, i) => {
      pen.strokeStyle = color;
      pen.lineDashOffset = i * dash;
      pen.stroke(paths[i]);
    });
  }
}
