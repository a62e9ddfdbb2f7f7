// Draws the charts behind the scrub bar, with the filmed stretches, the events, the bookmarks and the cursor.

import { font, palette, prepare, roundUp } from "../../web/assets/scene.js";
import { box, fill, write } from "../../web/assets/symbols.js";

// Pixels under the charts, for the film strip and the axis.
const foot = 34;
// A chart needs this many pixels. A low window has room for fewer charts, or for none.
const leastLane = 36;
// Pixels for a row of words: a chart's title, or the names of events. No line crosses one.
const wordRow = 17;
const eventOpacity = 0.14;
// Pixels by which playback.css widens the canvas on each side, so that the cursor is whole at the ends.
const overhang = 8;

/**
 * Returns the timeline's symbols, for the key.
 * @param {import("./playback.js").Playback} playback
 * @returns {import("../../web/assets/key.js").Entry[]}
 */
export function timelineKey({ clips, length, events, bookmarks, log }) {
  const centre = { x: 0, y: 0 }, band = box(centre, 20, 18);
  /** @type {[boolean, string, (pen: CanvasRenderingContext2D) => void][]} */
  const rows = [
    [clips[0].to - clips[0].from < length, "not filmed, so not playable", (pen) => fill(pen, band, palette.ground)],
    [events.length > 0, "event", (pen) => fill(pen, band, palette.alarm, eventOpacity)],
    [!log && bookmarks.some(({ pane }) => pane >= 0), "spike: a worst moment", (pen) => {
      fill(pen, box(centre, 20, 8), palette.grey);
      fill(pen, box(centre, 3, 14), palette.ink);
    }],
  ];
  return rows.flatMap(([shown, label, draw]) => (shown ? [{ label, draw }] : []));
}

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
  const head = playback.events.length > 0 && height - foot >= wordRow ? wordRow : 0, room = height - foot - head;
  const charts = playback.timeCharts.slice(0, Math.floor(room / leastLane)), laneHeight = room / charts.length;
  drawEvents(pen, playback.events, xOf, { width, height: strip, named: head > 0 });
  charts.forEach((chart, i) => drawTimeChart(pen, chart, playback.panes, width, head + i * laneHeight, laneHeight));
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
  charts.forEach((_, i) => pen.fillRect(xOf(time) - 0.75, head + i * laneHeight + wordRow, 1.5, laneHeight - wordRow));
  pen.fillRect(xOf(time) - 0.75, height - foot, 1.5, 6);
  pen.beginPath();
  pen.arc(xOf(time), strip + 4, 7, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * Shades each event, and names it where there is room.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./playback.js").Playback["events"]} events
 * @param {(at: number) => number} xOf
 * @param {{width: number, height: number, named: boolean}} area
 */
function drawEvents(pen, events, xOf, { width, height, named }) {
  let free = 0;
  for (const event of [...events].sort((a, b) => a.from - b.from)) {
    const x = xOf(event.from), across = Math.max(2, xOf(event.to) - x);
    pen.fillStyle = palette.alarm;
    pen.globalAlpha = eventOpacity;
    pen.fillRect(x, 0, across, height);
    pen.globalAlpha = 1;
    if (x < free || !named) continue;
    pen.font = font(12, 700);
    const full = `${event.name}: ${event.effect}`, text = free === 0 && event.effect && pen.measureText(full).width < width ? full : event.name;
    const left = Math.max(free, Math.min(x + 3, width - pen.measureText(text).width));
    free = left + write(pen, text, { x: left, y: wordRow / 2 }, { color: palette.ink, size: 12, weight: 700 }) + 8;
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
  const most = chart.values.flat().reduce((a, b) => Math.max(a, b), -1), ceiling = top + wordRow, floor = top + height - 2;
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
