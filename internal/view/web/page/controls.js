// The settings panel. The lab says which controls there are, and what each one stands at.

import { find, make } from "./dom.js";

/**
 * @typedef {import("./protocol.js").Control} Control
 * @typedef {(value: string, gesture?: number) => void} Change
 * @typedef {(control: Control, chosen: string | undefined) => void} Update
 */

/** @param {string} value */
const spaced = (value) => value.replace(/ms/g, " ms");

let gestures = 0;
let changes = 0;

/**
 * @param {Control} control
 * @param {HTMLElement} row
 * @param {Change} change
 * @returns {Update}
 */
function slider({ key, min, max, step, unit, auto, live }, row, change) {
  const least = auto ? min - step : min; // auto stands one step below the numbers
  const input = make("input", { type: "range", id: key, min: `${least}`, max: `${max}`, step: `${step}` });
  const output = make("output", { ariaHidden: "true" });
  row.append(input, output);
  const value = () => (input.valueAsNumber < min ? "auto" : input.value + unit);

  // One drag, or one visit by keyboard, is undone as one.
  let gesture = ++gestures;
  for (const start of ["pointerdown", "focus"]) input.addEventListener(start, () => (gesture = ++gestures));
  input.addEventListener("input", () => (output.value = spaced(value())));
  input.addEventListener(live ? "input" : "change", () => change(value(), gesture));

  return ({ values, position, idle }) => {
    input.disabled = idle !== "";
    input.valueAsNumber = position ?? least;
    input.ariaValueText = output.title = output.value = spaced(values.join(" / ")) || "–";
  };
}

/**
 * @param {Control} control
 * @param {HTMLElement} row
 * @param {Change} change
 * @returns {Update}
 */
function menu({ key, options = [] }, row, change) {
  const unset = make("option", { value: "", disabled: true }, "as in the scenario");
  const select = make("select", { id: key }, unset, ...options.map((option) => make("option", {}, option)));
  row.append(select);
  select.addEventListener("change", () => change(select.value));
  return ({ values, idle }, chosen) => {
    select.disabled = idle !== "";
    select.value = chosen ?? (values.length === 1 ? values[0] : "");
    unset.hidden = select.value !== "";
  };
}

/**
 * @param {Control} control
 * @param {Change} change
 * @returns {Update}
 */
function switches({ key, options = [] }, change) {
  const inputs = options.map((value) => make("input", { type: "radio", name: key, value, onchange: () => change(value) }));
  find("#bugs", HTMLElement).append(...inputs.map((input) => make("label", {}, input, input.value)));
  return ({ values }, chosen) => {
    const on = chosen ?? (values.length > 1 ? "" : (values[0] ?? options[0]));
    for (const input of inputs) input.checked = input.value === on;
  };
}

/**
 * @param {Control} control
 * @param {import("./protocol.js").Send} send
 * @returns {Update}
 */
function build(control, send) {
  /** @type {Change} */
  const change = (value, gesture) => send({ do: "set", key: control.key, value, gesture, serial: ++changes });
  if (control.key === "bug") return switches(control, change);
  const row = make("div", { className: "control" }, make("label", { htmlFor: control.key }, control.label));
  find(control.live ? "#network" : "#netcode", HTMLElement).append(row);
  const update = (control.options ? menu : slider)(control, row, change);
  return (now, chosen) => {
    row.title = now.idle || now.key;
    update(now, chosen);
  };
}

/** @type {Map<string, Update>} */
const built = new Map();

/**
 * @param {Control[]} controls
 * @param {Record<string, string>} settings
 * @param {import("./protocol.js").Send} send
 */
export function showControls(controls, settings, send) {
  for (const control of controls) {
    const update = built.get(control.key) ?? build(control, send);
    built.set(control.key, update);
    update(control, settings[control.key]);
  }
}

/**
 * @param {import("./protocol.js").Panel} panel
 * @param {import("./protocol.js").Send} send
 */
export function showPanel(panel, send) {
  if (panel.serial && panel.serial < changes) return; // it would pull a moving slider back
  showControls(panel.controls, panel.settings, send);
  find("#undo", HTMLButtonElement).disabled = !panel.canUndo;
  find("#redo", HTMLButtonElement).disabled = !panel.canRedo;
  find("#download", HTMLAnchorElement).search = String(new URLSearchParams(panel.settings));
  find("#notes", HTMLElement).replaceChildren(...(panel.notes ?? []).map((note) => make("li", {}, note)));
}
