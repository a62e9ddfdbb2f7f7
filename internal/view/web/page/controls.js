// The settings panel. The lab says which controls there are, and what each one stands at.

import { find, make, say } from "../assets/dom.js";

/**
 * @typedef {import("./protocol.js").Control} Control
 * @typedef {(value: string, gesture?: number) => void} Change
 * @typedef {(control: Control, settings: Record<string, string>) => void} Update
 */

/** @param {string} value */
const spaced = (value) => value.replace(/ms/g, " ms");

/** The most characters that fit beside a slider. */
const readoutLength = 9;

/** The value that takes a change back. */
const asInScenario = "";

let gestures = 0;
let changes = 0;

/**
 * @param {Control} control
 * @param {HTMLElement} row
 * @param {Change} change
 * @returns {Update}
 */
function slider({ key, min, max, step, unit, auto, live }, row, change) {
  // Below the numbers stands "auto", and below that the variants' own values, where those differ.
  const least = auto ? min - step : min;
  const input = make("input", { type: "range", id: key, min: `${least}`, max: `${max}`, step: `${step}` });
  const output = make("output", { ariaHidden: "true" });
  row.append(input, output);
  function value() {
    if (input.valueAsNumber < least) return asInScenario;
    return input.valueAsNumber < min ? "auto" : input.value + unit;
  }

  // One drag, or one visit by keyboard, is undone as one.
  let gesture = ++gestures;
  for (const start of ["pointerdown", "focus"]) input.addEventListener(start, () => (gesture = ++gestures));
  input.addEventListener("input", () => (output.value = spaced(value()) || "mixed"));
  input.addEventListener(live ? "input" : "change", () => change(value(), gesture));

  // A late answer to an earlier change must not pull the slider from under a finger, whose own change would then be lost.
  let held = false;
  input.addEventListener("pointerdown", () => (held = true));
  for (const end of ["change", "pointercancel", "blur"]) input.addEventListener(end, () => (held = false));
  input.addEventListener("pointerup", () => setTimeout(() => (held = false)));

  return ({ values, position, idle, mixed }, settings) => {
    input.disabled = idle !== "";
    if (held && !live) return;
    input.min = `${mixed ? least - step : least}`;
    input.valueAsNumber = mixed && !(key in settings) ? least - step : (position ?? least);
    const text = spaced(values.join(" / ")) || "–";
    input.ariaValueText = output.title = text;
    output.value = values.length > 1 && text.length > readoutLength ? "mixed" : text;
  };
}

/**
 * @param {Control} control
 * @param {HTMLElement} row
 * @param {Change} change
 * @returns {Update}
 */
function menu({ key, options = [], live }, row, change) {
  const unset = make("option", { value: asInScenario }, "as in the scenario");
  const select = make("select", { id: key }, unset, ...options.map((option) => make("option", {}, option)));
  row.append(select);
  select.addEventListener("change", () => change(select.value));
  return ({ values, idle, mixed }, settings) => {
    // A preset is a whole link, so any other change to the link makes it another.
    const custom = live && Object.keys(settings).some((other) => other !== key && other.startsWith("link."));
    unset.textContent = custom ? "custom" : "as in the scenario";
    select.disabled = idle !== "";
    select.value = custom ? "" : (settings[key] ?? (values.length === 1 ? values[0] : ""));
    unset.disabled = !mixed;
    unset.hidden = !mixed && select.value !== asInScenario;
  };
}

/**
 * @param {Control} control
 * @param {Change} change
 * @returns {Update}
 */
function switches({ key, options = [] }, change) {
  const inputs = options.map((value) => make("input", { type: "radio", name: key, value, onchange: () => change(value) }));
  const labels = inputs.map((input) => make("label", {}, input, input.value));
  find("#bugs", HTMLElement).append(...labels);
  return ({ values, choices = {} }, settings) => {
    const on = settings[key] ?? (values.length > 1 ? "" : (values[0] ?? options[0]));
    inputs.forEach((input, i) => {
      input.checked = input.value === on;
      input.disabled = choices[input.value].idle !== "";
      describe(labels[i], choices[input.value]);
    });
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
  // A key in which the scenario's variants differ is what it is about, so that one is never folded away.
  const folded = control.values.length === 0 || (control.rare && !control.mixed);
  find(control.live ? "#network" : folded ? "#folded" : "#netcode", HTMLElement).append(row);
  const update = (control.options ? menu : slider)(control, row, change);
  const reach = make("small", { className: "reach", role: "status" });
  row.append(reach);
  return (now, settings) => {
    describe(row, { about: `${now.key}: ${now.about}`, idle: now.idle });
    say(reach, now.reach);
    update(now, settings);
  };
}

/**
 * @param {HTMLElement} row
 * @param {{about: string, idle: string}} words
 */
function describe(row, { about, idle }) {
  row.dataset.about = `${about} ${idle}`.trim();
  find("input, select", HTMLElement, row).ariaDescription = row.dataset.about;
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
    const fresh = !built.has(control.key), update = built.get(control.key) ?? build(control, send);
    built.set(control.key, update);
    update(control, settings);
    // A setting that came with the address must not be hidden.
    if (fresh && control.key in settings) {
      document.querySelector(`[id="${control.key}"], [name="${control.key}"]`)?.closest("details")?.toggleAttribute("open", true);
    }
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
