// Draws the charts behind the scrub bar, with the filmed stretches, the events, the bookmarks and the cursor.

import { font, palette, prepare, roundUp } from "../../web/assets/scene.js";
import { write } from "../../web/assets/symbols.js";

// Pixels under the charts, for the film strip and the axis.
const foot = 34;
// A chart needs this many pixels. A low window has room for fewer charts, or for none.
const leastLane = 36;
// Pixels by which playback.css widens the canvas on each side, so that the cursor is whole at the ends.
const overhang = 8;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./playback.js").Playback} playback
 * @param {number} time
 */
export function drawTimeline(canvas, playback, time) {
  const { pen, width: whole, height } = prepare(canvas), width = whole - 2 * overhang;
  if (width <= 0) return;
  pen.translate(overhang, 0);
  const xOf = (/** @type {number} */ at) => (at / playback.length) * width, strip = height - foot + 6;

  pen.fillStyle = palette.ground;
  pen.fillRect(0, 0, width, strip + 8);
  for (const clip of playback.clips) {
    const x = xOf(clip.from), across = Math.max(2, xOf(clip.to) - x);
    pen.fillStyle = palette.paper;
    pen.fillRect(x, 0, across, strip);
    pen.fillStyle = palette.grey;
    pen.fillRect(x, strip, across, 8);
  }
  const charts = playback.timeCharts.slice(0, Math.floor((height - foot) / leastLane)), laneHeight = (height - foot) / charts.length;
  charts.forEach((chart, i) => drawTimeChart(pen, chart, playback.panes, width, i * laneHeight, laneHeight));
  drawEvents(pen, playback.events, xOf, strip);
  for (const bookmark of playback.bookmarks) {
    pen.fillStyle = playback.panes[bookmark.pane]?.color ?? palette.ink;
    pen.fillRect(xOf(bookmark.at) - 1.5, strip - 3, 3, 14);
  }

  pen.fillStyle = palette.muted;
  pen.font = font(12);
  pen.textBaseline = "alphabetic";
  const gap = roundUp((70 * playback.length) / width);
  for (let i = 0; xOf(i * gap) < width - 20; i++) {
    pen.textAlign = i === 0 ? "left" : "center";
    pen.fillText(`${Number((i * gap).toPrecision(6))} s`, xOf(i * gap), height - 4);
  }

  pen.fillStyle = palette.ink;
  pen.fillRect(xOf(time) - 0.75, 0, 1.5, strip);
  pen.beginPath();
  pen.arc(xOf(time), strip + 4, 7, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * Shades each event, and names it where there is room.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./playback.js").Playback["events"]} events
 * @param {(at: number) => number} xOf
 * @param {number} height
 */
function drawEvents(pen, events, xOf, height) {
  let free = 0;
  for (const event of [...events].sort((a, b) => a.from - b.from)) {
    const x = xOf(event.from), across = Math.max(2, xOf(event.to) - x);
    pen.fillStyle = palette.ink;
    pen.globalAlpha = 0.12;
    pen.fillRect(x, 0, across, height);
    pen.globalAlpha = 1;
    if (x < free || height < leastLane) continue;
    free = x + write(pen, event.name, { x: x + 2, y: 30 }, { color: palette.ink, size: 12 }) + 8;
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./playback.js").TimeChart} chart
 * @param {import("./playback.js").Pane[]} panes
 * @param {number} width
 * @param {number} top
 * @param {number} height
 */
function drawTimeChart(pen, chart, panes, width, top, height) {
  const most = chart.values.flat().reduce((a, b) => Math.max(a, b), -1), ceiling = top + 17, floor = top + height - 2;
  pen.fillStyle = palette.rule;
  pen.fillRect(0, floor, width, 1);
  pen.fillRect(0, ceiling, width, 0.5);
  pen.lineWidth = 1.5;
  pen.lineJoin = pen.lineCap = "round";
  chart.values.forEach((values, pane) => {
    pen.strokeStyle = panes[pane].color;
    pen.beginPath();
    values.forEach((value, i) => {
      if (value < 0) return;
      const x = ((i + 0.5) / values.length) * width, y = floor - (value / (most || 1)) * (floor - ceiling);
      if (!(values[i - 1] >= 0)) pen.moveTo(x - 3, y); // after a gap; a lone value is a dash
      pen.lineTo(x, y);
    });
    pen.stroke();
  });
  pen.fillStyle = palette.muted;
  pen.font = font(12);
  pen.textAlign = "left";
  pen.textBaseline = "alphabetic";
  pen.fillText(chart.title, 4, top + 13);
  pen.textAlign = "right";
  pen.fillText(most < 0 ? "no samples" : `0 to ${Number(most.toPrecision(3))}`, width - 4, top + 13);
}
