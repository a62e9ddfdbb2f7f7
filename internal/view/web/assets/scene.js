// What a picture of any game is made of, and the cameras on it. The Go package scene makes the Scene and its frames.

/**
 * @typedef {{x: number, y: number}} Point In game units.
 * @typedef {{radius: number, owner: number}} Body
 * @typedef {{width: number, height: number, step: number, bodies: Body[], players: number, omitted: number, plane?: Plane,
 *   objects?: number[], shoots?: boolean, captions: Captions, goals?: Camera[]}} Scene Body p is the focus of player p.
 * @typedef {{player: number, bar?: string, line?: string, flash?: string, guard?: string, ball?: string}} Captions
 * @typedef {{across: string, down: string, hidden: string}} Plane The axes of a program, whose world has no known edge.
 * @typedef {ArrayLike<number>} Frame For each body: its packed look if it is there or else 0, then x and y in steps. A score may follow.
 * @typedef {{x: number, y: number, width: number, height: number}} Camera The centre and size of what must be in view, in units.
 * @typedef {{body: number, x: number, y: number}} Ghost Where a body truly is.
 * @typedef {{from: Point, to: Point, age: number}} Mark A correction. It fades as its age goes from 0 to 1.
 * @typedef {{text: string, at: Point, radius: number, color: string}} Label It is about what lies within the radius, in units.
 * @typedef {{pen: CanvasRenderingContext2D, width: number, height: number, zoom: number, picture: Picture,
 *   place: (p: Point) => Point, radius: (body: number) => number, spot: (body: number) => Point | null,
 *   shows: (layer: string) => boolean}} Stage A screen that is being drawn, in pixels.
 * @typedef {object} Picture
 * @property {Scene} scene
 * @property {Frame} frame
 * @property {number} viewer The player whose screen it is.
 * @property {string} color Of what the viewer owns.
 * @property {Camera} camera
 * @property {Set<string>} [layers] Those that are on. Without it, all are.
 * @property {number[]} [subjects] Players who are always named, and for whom the camera widens. The viewer is one if none is given.
 * @property {Ghost[]} [ghosts] From ghostsIn, or from a film.
 * @property {Mark[]} [corrections]
 * @property {import("./marks.js").NetMark[]} [netMarks] The oldest first.
 * @property {{up?: boolean, lost?: boolean, along: number}[]} [packets] Those on the viewer's link, and how far along, from 0 to 1.
 *   A page that draws packets in its own way leaves it out.
 * @property {string} [far] What the other end of that link is called.
 * @property {(stage: Stage) => void} [underlay] Draws a page's own marks on the floor, below the bodies and their names.
 * @property {string[]} [names] Of the players, to write beside them.
 * @property {string[]} [notes] By player, a few words to follow a tag's name. They are never shortened.
 * @property {Label[]} [labels] A page's own words, to write beside what they are about.
 * @property {Point[][]} [paths] Lines of a page's own marks, which no name or label should cover.
 */

/** The name in colors.css of each colour that a canvas uses. */
const properties = {
  paper: "--paper", ground: "--beyond-walls", grid: "--grid", rule: "--rule", grey: "--others", muted: "--muted", ink: "--ink",
  alarm: "--alarm", good: "--good", amber: "--amber",
};

/** Matches while the system's theme is dark. A page that draws only on demand redraws when it changes. */
export const darkTheme = matchMedia("(prefers-color-scheme: dark)");

/** The colours that belong to no variant, in the system's theme. */
export const palette = { ...properties };
function followTheme() {
  const style = getComputedStyle(document.documentElement);
  for (const [name, property] of Object.entries(properties)) Object.assign(palette, { [name]: style.getPropertyValue(property) });
}
darkTheme.addEventListener("change", followTheme);
followTheme();

/** More corrections than this at once would hide the avatar. */
export const maxCorrections = 4;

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
 * @param {number} [width] If it is known.
 * @param {number} [height]
 * @returns {{pen: CanvasRenderingContext2D, width: number, height: number}} All in CSS pixels.
 */
export function prepare(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const ratio = window.devicePixelRatio;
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
 * Returns a camera moved so that it wastes no room on what lies beyond the world's walls.
 * @param {Scene} scene
 * @param {Camera} camera
 * @returns {Camera}
 */
export function withinWalls(scene, camera) {
  const hold = (/** @type {"x" | "y"} */ axis, /** @type {"width" | "height"} */ size) => {
    if (scene.plane || !scene[size]) return camera[axis];
    const wall = Math.max(scene[size] / 2, Math.abs(camera[axis])), slack = Math.max(0, wall - 0.47 * camera[size]); // the wall shows
    return Math.min(Math.max(camera[axis], -slack), slack);
  };
  return { ...camera, x: hold("x", "width"), y: hold("y", "height") };
}

/**
 * Returns a camera widened just enough to hold some points, and the room around them that is still in the world.
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {Point[]} points
 * @returns {Camera}
 */
export function holding(scene, camera, points) {
  const room = 3 * scene.bodies[0].radius;
  const widen = (/** @type {"x" | "y"} */ axis, /** @type {"width" | "height"} */ size) => {
    const wall = scene.plane || !scene[size] ? Infinity : scene[size] / 2;
    const reach = (/** @type {number} */ at) => Math.max(at, Math.min(at + room, wall));
    const low = Math.min(camera[axis] - camera[size] / 2, ...points.map((p) => -reach(-p[axis])));
    const high = Math.max(camera[axis] + camera[size] / 2, ...points.map((p) => reach(p[axis])));
    return [(low + high) / 2, high - low];
  };
  const [x, width] = widen("x", "width"), [y, height] = widen("y", "height");
  return { x, y, width, height };
}

/**
 * Returns the players whom a picture is about.
 * @param {Picture} picture
 */
export function subjectsOf({ scene, subjects, viewer }) {
  return (subjects?.length ? subjects : [viewer]).filter((player) => player >= 0 && player < scene.players);
}

/**
 * Returns the points of the left side and of the right, or null if the game has no score.
 * @param {Scene} scene
 * @param {Frame} frame
 */
export function scoreIn(scene, frame) {
  const i = scene.bodies.length * stride;
  return frame.length > i ? [frame[i + 1], frame[i + 2]] : null;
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
export function unpackLook(packed) {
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
 * Returns the least of 1, 2 or 5 times a power of ten that is no less than a value.
 * @param {number} value
 */
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return Number((([1, 2, 5].find((m) => m * power >= value) ?? 10) * power).toPrecision(1));
}
