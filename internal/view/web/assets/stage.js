// Draws one player's screen of any game: the floor, then the marks that lie on it, then the bodies and their names.

import { drawBadge, drawOrders, drawRange, drawShots, fading, presenceIn } from "./marks.js";
import { drawNames } from "./names.js";
import { holding, maxCorrections, palette, position, prepare, roundUp, stride, subjectsOf, unpackLook, withinWalls } from "./scene.js";
import { box, fill, symbols, write } from "./symbols.js";

/**
 * @typedef {import("./scene.js").Point} Point
 * @typedef {import("./scene.js").Stage} Stage
 */

/**
 * Draws a screen over the whole of a canvas.
 * @param {HTMLCanvasElement} canvas
 * @param {import("./scene.js").Picture} picture
 * @returns {Stage | undefined}
 */
export function drawScreen(canvas, picture) {
  const stage = setStage(canvas, picture);
  if (!stage) return undefined;
  const { pen, place, shows, width, height } = stage;
  drawFloor(stage);
  drawScale(stage);
  picture.underlay?.(stage);
  if (shows("shots")) drawShots(stage);
  if (shows("truth")) drawGhosts(stage);
  drawBodies(stage);
  if (shows("shots")) drawBadge(stage);
  if (shows("range")) drawRange(stage);
  if (shows("orders")) drawOrders(stage);
  if (shows("corrections")) {
    for (const { from, to, age } of (picture.corrections ?? []).slice(-maxCorrections)) {
      fading(pen, age, () => symbols.correction(pen, place(from), place(to)));
    }
  }
  const presence = presenceIn(picture);
  if (presence.get(picture.viewer)?.out) {
    fill(pen, box({ x: width / 2, y: height / 2 }, width, height), palette.paper, 0.7);
    drawScale(stage); // again, since the veil is only about the game
  }
  drawNames(stage, presence);
  return stage;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./scene.js").Picture} picture
 * @returns {Stage | undefined} Nothing if there is no room or no world to draw.
 */
function setStage(canvas, picture) {
  const { pen, width, height } = prepare(canvas), { scene, frame, camera: asked, layers } = picture;
  const fit = (/** @type {import("./scene.js").Camera} */ camera) => Math.min(width / camera.width, height / camera.height);
  if (!(fit(asked) > 0 && fit(asked) < Infinity)) return undefined;
  const subjects = subjectsOf(picture);
  const inView = withinWalls(scene, { ...asked, width: width / fit(asked), height: height / fit(asked) });
  const camera = holding(scene, inView, subjects.flatMap((player) => position(scene, frame, player) ?? [])), zoom = fit(camera);

  const place = (/** @type {Point} */ p) => ({ x: width / 2 + (p.x - camera.x) * zoom, y: height / 2 + (p.y - camera.y) * zoom });
  const leastRadius = (/** @type {number} */ body) => {
    if (body === picture.viewer || subjects.includes(body)) return 6;
    if (body < scene.players || scene.objects?.includes(body) || scene.bodies[body].owner === picture.viewer) return 3.5;
    return scene.bodies[body].owner >= 0 ? 2.5 : 1.5;
  };
  return {
    pen, width, height, zoom, picture, place,
    radius: (body) => Math.max(scene.bodies[body].radius * zoom, leastRadius(body)),
    spot(body) {
      const at = position(scene, frame, body);
      return at && place(at);
    },
    shows: (layer) => layers?.has(layer) ?? true,
  };
}

/**
 * Draws the world, its grid and its goals.
 * @param {Stage} stage
 */
function drawFloor({ pen, width, height, zoom, place, picture: { scene } }) {
  const corner = place({ x: -scene.width / 2, y: -scene.height / 2 }), across = scene.width * zoom, down = scene.height * zoom;
  pen.fillStyle = across > 0 && !scene.plane ? palette.ground : palette.paper;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = palette.paper;
  pen.fillRect(corner.x, corner.y, across, down);

  const cell = cellUnits(zoom) * zoom;
  pen.fillStyle = palette.grid;
  for (let x = (corner.x + across / 2) % cell; x < width; x += cell) pen.fillRect(x, 0, 1, height);
  for (let y = (corner.y + down / 2) % cell; y < height; y += cell) pen.fillRect(0, y, width, 1);
  pen.strokeStyle = palette.grey;
  pen.lineWidth = 1;
  if (!scene.plane) pen.strokeRect(corner.x, corner.y, across, down);
  for (const goal of scene.goals ?? []) {
    symbols.goal(pen, place(goal), Math.min(goal.width * zoom, 8 * width), Math.min(goal.height * zoom, 8 * height));
  }
}

/** @type {(zoom: number) => number} Returns the side of a cell of the grid. */
const cellUnits = (zoom) => roundUp(28 / zoom);

/** @param {Stage} stage */
function drawScale({ pen, height, zoom }) {
  const units = cellUnits(zoom), cell = units * zoom;
  pen.fillStyle = palette.muted;
  pen.fillRect(8, height - 11, cell, 2);
  write(pen, units === 1 ? "1 unit" : `${units} units`, { x: 13 + cell, y: height - 10 });
}

/** @param {Stage} stage */
function drawGhosts({ pen, place, spot, radius, picture }) {
  const { scene, viewer, ghosts = [] } = picture, watched = [viewer, ...subjectsOf(picture), ...(scene.objects ?? [])];
  for (const ghost of ghosts) {
    symbols.ghost(pen, place(ghost), radius(ghost.body), spot(ghost.body), watched.includes(ghost.body));
  }
}

/**
 * Draws the bodies, with those to watch on top.
 * @param {Stage} stage
 */
function drawBodies({ pen, spot, radius, shows, picture }) {
  const { scene, frame, viewer } = picture, subjects = subjectsOf(picture), onTop = [...new Set([...subjects, viewer])];
  const rest = [...scene.bodies.keys()].reverse().filter((body) => !onTop.includes(body));
  for (const body of [...rest, ...onTop]) {
    const at = spot(body);
    if (!at) continue;
    const { owner } = scene.bodies[body], size = radius(body), look = unpackLook(frame[body * stride]);
    let color = owner < 0 ? palette.muted : palette.grey;
    if (subjects.includes(body)) color = palette.muted;
    if (owner === viewer) color = picture.color;

    if (body === viewer) symbols.halo(pen, at, size, color);
    if (look.flash && (!scene.shoots || shows("shots"))) symbols.flash(pen, at, size);
    pen.globalAlpha = body < scene.players || owner === viewer || look.shape === "ball" || scene.objects?.includes(body) ? 1 : 0.55;
    if (look.lineRadii > 0) symbols.blow(pen, at, size, look.angle ?? 0, look.lineRadii, color);
    if (look.guard) symbols.guard(pen, at, size, look.angle ?? 0);
    if (look.bar !== null && size >= 4) symbols.bar(pen, at, size, look.bar, color);
    if (look.shape === "ball") symbols.ball(pen, at, size);
    else symbols.body(pen, at, size, look, color);
    pen.globalAlpha = 1;
  }
}
