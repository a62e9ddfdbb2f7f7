// Draws one player's screen of any game. The Go package scene makes the Scene and its frames.

/**
 * @typedef {{x: number, y: number}} Point In game units.
 * @typedef {{radius: number, owner: number}} Body
 * @typedef {{width: number, height: number, step: number, bodies: Body[], players: number, omitted: number, objects?: number[], plane?: Plane}} Scene
 *   Body p is the focus of player p.
 * @typedef {{across: string, down: string, hidden: string}} Plane The axes of a program, whose world has no known edge.
 * @typedef {ArrayLike<number>} Frame For each body: its packed look if it is there or else 0, then x and y in steps.
 * @typedef {{x: number, y: number, width: number, height: number}} Camera The centre and size of what must be in view, in units.
 * @typedef {{body: number, x: number, y: number}} Ghost Where a body truly is.
 * @typedef {{from: Point, to: Point, age: number}} Mark A correction. It fades as its age goes from 0 to 1.
 * @typedef {{pen: CanvasRenderingContext2D, width: number, height: number, zoom: number, picture: Picture,
 *   place: (p: Point) => Point, radius: (body: number) => number}} Stage A screen that is being drawn, in pixels.
 * @typedef {object} Picture
 * @property {Scene} scene
 * @property {Frame} frame
 * @property {number} viewer The player whose screen it is.
 * @property {string} color Of what the viewer owns.
 * @property {Camera} camera
 * @property {Set<string>} [layers] Those that are on.
 * @property {number[]} [subjects] Players who are always named, and for whom the camera widens. The viewer is one if none is given.
 * @property {Ghost[]} [ghosts] From ghostsIn, or from a film.
 * @property {Mark[]} [corrections]
 * @property {import("./marks.js").NetMark[]} [netMarks] The oldest first.
 * @property {{up?: boolean, lost?: boolean, along: number}[]} [packets] Those on the viewer's link, and how far along, from 0 to 1.
 * @property {string} [far] What the other end of that link is called.
 * @property {Mark[]} [marks]
 * @property {(stage: Stage) => void} [overlay] Draws over the bodies.
 * @property {string[]} [names] Of the players, to write over them.
 */

const light = {
  paper: "#ffffff", ground: "#e9ebef", grid: "#eceef2", rule: "#d3d8de", grey: "#98a0ab", muted: "#59626e", ink: "#1b2028", alarm: "#b3261e",
};
const dark = {
  paper: "#1c2128", ground: "#12161b", grid: "#272d36", rule: "#3a424d", grey: "#77818e", muted: "#a3adba", ink: "#e6e9ee", alarm: "#ff8a80",
};

/** Matches while the system's theme is dark. A page that draws only on demand redraws when it changes. */
export const darkTheme = matchMedia("(prefers-color-scheme: dark)");

/** The colours that belong to no variant, in the system's theme. */
export const palette = { ...light };
const followTheme = () => Object.assign(palette, darkTheme.matches ? dark : light);
darkTheme.addEventListener("change", followTheme);
followTheme();

/** How many numbers a frame has for each body. */
export const stride = 3;

/**
 * Returns the font of a canvas's text.
 * @param {number} size In CSS pixels.
 * @param {number} [weight]
 */
export function font(size, weight = 400) {
  return `${weight} ${size}px -apple-system, "Segoe UI", "Liberation Sans", Arial, sans-serif`;
}

/**
 * Clears a canvas and gives it a pixel for each of the display's. CSS must set its size.
 * @param {HTMLCanvasElement} canvas
 * @returns {{pen: CanvasRenderingContext2D, width: number, height: number}} All in CSS pixels.
 */
export function prepare(canvas) {
  const width = canvas.clientWidth, height = canvas.clientHeight, ratio = window.devicePixelRatio;
  const across = Math.round(width * ratio), down = Math.round(height * ratio);
  if (canvas.width !== across || canvas.height !== down) {
    canvas.width = across;
    canvas.height = down;
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return { pen, width, height };
}

/**
 * Returns where a frame has a body, or null if it is not there.
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {number} body
 * @returns {Point | null}
 */
export function position(scene, frame, body) {
  const i = body * stride;
  return frame[i] ? { x: frame[i + 1] * scene.step, y: frame[i + 2] * scene.step } : null;
}

/**
 * Returns a camera that shows all of some points, or the whole world if there are none.
 * @param {Scene} scene
 * @param {Point[]} points
 * @returns {Camera}
 */
export function enclose(scene, points) {
  if (points.length === 0) return { x: 0, y: 0, width: scene.width, height: scene.height };
  let left = Infinity, right = -Infinity, top = Infinity, bottom = -Infinity;
  for (const { x, y } of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  const margin = Math.max(6 * scene.bodies[0].radius, scene.plane ? 0 : scene.width / 12);
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left + margin, height: bottom - top + margin };
}

/**
 * Reports whether a game is for two on a narrow stage, as a fighter is. Cameras then keep both in view.
 * @param {Scene} scene
 */
export function faceToFace(scene) {
  return scene.players === 2 && !scene.plane && scene.width > 3 * scene.height;
}

/**
 * Returns the bodies that a game draws as a ball. Cameras keep them in view.
 * @param {Scene} scene
 * @param {Frame} frame
 */
export function ballsIn(scene, frame) {
  return [...scene.bodies.keys()].filter((body) => unpackLook(frame[body * stride]).shape === "ball");
}

/**
 * Returns a camera widened to hold every ball too.
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Camera} camera
 */
export function withBalls(scene, frame, camera) {
  const balls = ballsIn(scene, frame).flatMap((body) => position(scene, frame, body) ?? []);
  const corners = [-0.4, 0.4].map((side) => ({ x: camera.x + side * camera.width, y: camera.y + side * camera.height }));
  return balls.length > 0 ? enclose(scene, [...corners, ...balls]) : camera;
}

/**
 * Returns a camera on the middle of the stage, widened to hold both players. It does not follow them, which would hide their jerks.
 * @param {Scene} scene
 * @param {Frame} frame
 * @returns {Camera}
 */
export function encloseBoth(scene, frame) {
  const reach = Math.max(scene.width / 6, ...[0, 1].map((body) => Math.abs(position(scene, frame, body)?.x ?? 0)));
  return { x: 0, y: 0, width: 2 * reach + 4 * scene.bodies[0].radius, height: scene.height / 2 };
}

/**
 * Returns a camera moved just enough to keep a point in its middle part. It
 * stands still otherwise, since a camera tied to an avatar would hide its jerks.
 * @param {Camera} camera
 * @param {Point | null} point
 * @returns {Camera}
 */
export function follow(camera, point) {
  if (!point) return camera;
  const drag = (/** @type {number} */ centre, /** @type {number} */ to, /** @type {number} */ size) =>
    Math.min(Math.max(centre, to - size * 0.3), to + size * 0.3);
  return { ...camera, x: drag(camera.x, point.x, camera.width), y: drag(camera.y, point.y, camera.height) };
}

/**
 * Draws a screen over the whole of a canvas.
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 * @returns {Stage | undefined}
 */
export function drawScreen(canvas, picture) {
  const { pen, width, height } = prepare(canvas);
  const { scene, frame, camera, viewer } = picture;
  const zoom = Math.min(width / camera.width, height / camera.height);
  if (!(zoom > 0 && zoom < Infinity)) return undefined;
  const place = (/** @type {Point} */ p) => ({ x: width / 2 + (p.x - camera.x) * zoom, y: height / 2 + (p.y - camera.y) * zoom });
  const radius = (/** @type {number} */ body) => Math.max(scene.bodies[body].radius * zoom, body < scene.players ? 4 : 1.5);
  const own = (/** @type {number} */ body) => scene.bodies[body].owner === viewer;

  drawWorld(pen, width, height, place({ x: -scene.width / 2, y: -scene.height / 2 }), scene, zoom);
  const drawBody = (/** @type {number} */ body) => {
    const at = position(scene, frame, body);
    if (!at) return;
    pen.fillStyle = own(body) ? picture.color : scene.bodies[body].owner < 0 ? palette.muted : palette.grey;
    pen.globalAlpha = body < scene.players ? 1 : 0.55;
    drawLook(pen, place(at), radius(body), unpackLook(frame[body * stride]));
  };
  for (let body = scene.bodies.length - 1; body >= 0; body--) {
    if (body !== viewer) drawBody(body);
  }
  if (viewer >= 0) drawBody(viewer);
  pen.globalAlpha = 1;

  for (const ghost of picture.ghosts ?? []) {
    const drawn = position(scene, frame, ghost.body);
    drawGhost(pen, place(ghost), drawn && place(drawn), radius(ghost.body), own(ghost.body) ? palette.ink : palette.muted);
  }
  picture.overlay?.({ pen, width, height, zoom, picture, place, radius });
  for (const mark of picture.corrections ?? picture.marks ?? []) drawMark(pen, place(mark.from), place(mark.to), mark.age);

  pen.textAlign = "center";
  pen.textBaseline = "bottom";
  picture.names?.forEach((name, player) => {
    const at = position(scene, frame, player);
    if (!at || (scene.players > 12 && player !== viewer)) return;
    const { x, y } = place(at), me = viewer < 0 || player === viewer ? null : position(scene, frame, viewer);
    if (me && Math.hypot(me.x - at.x, me.y - at.y) * zoom < radius(viewer) + radius(player) + 14) return; // it would cover the viewer's
    pen.font = font(11, player === viewer ? 700 : 400);
    pen.fillStyle = player === viewer ? palette.ink : palette.muted;
    pen.fillText(name, x, y - radius(player) - 4, 120);
  });
  return { pen, width, height, zoom, picture, place, radius };
}

/**
 * Returns the true positions in a frame of the authority's: each player's, and each object's, such as a ball.
 * @param {Scene} scene
 * @param {Frame} frame
 * @returns {Ghost[]}
 */
export function ghostsIn(scene, frame) {
  return [...Array(scene.players).keys(), ...(scene.objects ?? [])].flatMap((body) => {
    const at = position(scene, frame, body);
    return at ? [{ body, ...at }] : [];
  });
}

/**
 * Returns how many units a body is drawn from its ghost, or null if either is missing. A ball is `scene.objects[0]`.
 * @param {Pick<Picture, "scene" | "frame" | "ghosts">} picture
 * @param {number} body
 */
export function errorOf({ scene, frame, ghosts }, body) {
  const drawn = position(scene, frame, body), truth = ghosts?.find((ghost) => ghost.body === body);
  return drawn && truth ? Math.hypot(drawn.x - truth.x, drawn.y - truth.y) : null;
}

/**
 * Returns a game's hints for a body, as look.go in package scene packs them.
 * @param {number} packed
 */
function unpackLook(packed) {
  const facing = (packed >> 5) & 127, bar = (packed >> 12) & 127;
  return {
    shape: ["disc", "box", "ball"][(packed >> 1) & 3],
    flash: Boolean(packed & 8),
    guard: Boolean(packed & 16),
    angle: facing ? (facing - 1) * Math.PI / 32 : null,
    bar: bar ? (bar - 1) / 100 : null,
    lineRadii: (packed >> 19) / 8,
  };
}

/**
 * Draws a body in the pen's fill colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} at
 * @param {number} radius
 * @param {ReturnType<typeof unpackLook>} look
 */
function drawLook(pen, at, radius, look) {
  const centre = { x: 0, y: 0 };
  pen.save();
  pen.translate(at.x, at.y);
  if (look.bar !== null && radius >= 4) {
    pen.fillRect(-radius, radius + 4, 2 * radius * look.bar, 3);
    pen.strokeStyle = palette.grey;
    pen.lineWidth = 0.5;
    pen.strokeRect(-radius, radius + 4, 2 * radius, 3);
  }
  pen.rotate(look.angle ?? 0);
  pen.fillRect(0, -radius / 6, look.lineRadii * radius, radius / 3);
  pen.strokeStyle = palette.ink;
  pen.lineWidth = Math.max(1.5, radius / 6);
  if (look.guard) {
    pen.beginPath();
    pen.arc(0, 0, 1.4 * radius, -0.8, 0.8);
    pen.stroke();
  }
  if (look.flash) pen.fillStyle = palette.alarm;
  pen.beginPath();
  if (look.shape === "box") pen.roundRect(-radius, -0.8 * radius, 2 * radius, 1.6 * radius, radius / 3);
  else circle(pen, centre, radius);
  if (look.shape === "ball") {
    pen.globalAlpha = 1;
    pen.fillStyle = palette.paper;
    pen.fill();
    pen.stroke();
    pen.fillStyle = palette.ink;
    circle(pen, centre, radius / 3);
  }
  pen.fill();
  if (look.angle !== null) {
    pen.fillStyle = palette.paper;
    pen.beginPath();
    pen.moveTo(0.85 * radius, 0);
    pen.lineTo(0.25 * radius, 0.4 * radius);
    pen.lineTo(0.25 * radius, -0.4 * radius);
    pen.fill();
  }
  pen.restore();
}

/**
 * Draws the floor, its grid and a scale.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} width
 * @param {number} height
 * @param {Point} corner The world's top left, in pixels.
 * @param {Scene} scene
 * @param {number} zoom Pixels in a unit.
 */
function drawWorld(pen, width, height, corner, scene, zoom) {
  const across = scene.width * zoom, down = scene.height * zoom;
  pen.fillStyle = across > 0 && !scene.plane ? palette.ground : palette.paper;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = palette.paper;
  pen.fillRect(corner.x, corner.y, across, down);

  const units = roundUp(28 / zoom), cell = units * zoom;
  pen.fillStyle = palette.grid;
  for (let x = (corner.x + across / 2) % cell; x < width; x += cell) pen.fillRect(x, 0, 1, height);
  for (let y = (corner.y + down / 2) % cell; y < height; y += cell) pen.fillRect(0, y, width, 1);
  pen.strokeStyle = palette.grey;
  pen.lineWidth = 1;
  if (!scene.plane) pen.strokeRect(corner.x, corner.y, across, down);

  pen.fillStyle = palette.muted;
  pen.fillRect(8, height - 9, cell, 2);
  pen.font = font(11);
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  pen.fillText(units === 1 ? "1 unit" : `${units} units`, 13 + cell, height - 8);
}

/**
 * Returns the least of 1, 2 or 5 times a power of ten that is no less than a value.
 * @param {number} value
 */
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return Number((([1, 2, 5].find((m) => m * power >= value) ?? 10) * power).toPrecision(1));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} at
 * @param {number} radius
 */
function circle(pen, at, radius) {
  pen.beginPath();
  pen.arc(at.x, at.y, radius, 0, 2 * Math.PI);
}

/**
 * Draws a dashed ring, tied to where its body is drawn.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} at
 * @param {Point | null} drawn
 * @param {number} radius
 * @param {string} color
 */
function drawGhost(pen, at, drawn, radius, color) {
  pen.strokeStyle = color;
  pen.lineWidth = radius < 10 ? 0.8 : 1.25;
  pen.setLineDash([3, 2]);
  circle(pen, at, radius + 2.5);
  pen.stroke();
  pen.setLineDash([]);
  if (!drawn) return;
  pen.lineWidth = 0.75;
  pen.beginPath();
  pen.moveTo(at.x, at.y);
  pen.lineTo(drawn.x, drawn.y);
  pen.stroke();
}

/**
 * Draws a cross where an avatar was, and a line to where it was put.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} from
 * @param {Point} to
 * @param {number} age
 */
function drawMark(pen, from, to, age) {
  const arm = 3.5;
  pen.globalAlpha = Math.max(0, 1 - age);
  pen.strokeStyle = palette.alarm;
  pen.lineWidth = 1.75;
  pen.beginPath();
  pen.moveTo(from.x - arm, from.y - arm);
  pen.lineTo(from.x + arm, from.y + arm);
  pen.moveTo(from.x + arm, from.y - arm);
  pen.lineTo(from.x - arm, from.y + arm);
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.stroke();
  pen.globalAlpha = 1;
}
