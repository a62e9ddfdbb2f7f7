// Shows the lesson that the address names, and its result once the learner has answered.
// Every text and figure is already in the page.

import { startFilm } from "./film.js";

const lessons = [...document.querySelectorAll("article")];
const tabs = [...document.querySelectorAll("nav a")];
/** Starts the name under which the browser keeps a lesson's first answer. */
const stored = "netlab-lesson-";

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function find(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

function show() {
  const shown = lessons.find((lesson) => `#${lesson.id}` === location.hash) ?? lessons[0];
  lessons.forEach((lesson, i) => {
    lesson.hidden = lesson !== shown;
    tabs[i].setAttribute("aria-current", String(lesson === shown));
  });
  // From the heading, Tab leads to the choices.
  find(shown, "h1").focus();
  window.scrollTo(0, 0);
}

/**
 * Uses the browser's storage. One that forbids it only forgets the score.
 * @param {(storage: Storage) => void} use
 */
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/**
 * Scores the first answer to a lesson, and shows its experiment.
 * @param {number} i
 * @param {HTMLInputElement} picked
 */
function answer(i, picked) {
  picked.checked = true;
  lessons[i].classList.add("answered");
  tabs[i].classList.add(picked.closest(".right") ? "right" : "wrong");
  const film = find(lessons[i], ".film");
  if (film) startFilm(film);

  const right = document.querySelectorAll("nav .right").length, answered = document.querySelectorAll(".answered").length;
  find(document, "#score").textContent = `${answered === lessons.length ? "Finished: " : ""}${right} of ${answered} right`;
  find(document, "#restart").hidden = false;
}

lessons.forEach((lesson, i) => {
  const choices = [...lesson.getElementsByTagName("form")[0].getElementsByTagName("input")];
  withStorage((storage) => {
    const picked = choices.find((choice) => choice.value === storage.getItem(stored + lesson.id));
    if (picked) answer(i, picked);
  });
  lesson.addEventListener("submit", (event) => {
    event.preventDefault();
    const picked = choices.find((choice) => choice.checked);
    if (!picked || lesson.classList.contains("answered")) return; // later answers only read the other replies
    answer(i, picked);
    withStorage((storage) => storage.setItem(stored + lesson.id, picked.value));
    picked.focus(); // the button that had the focus is gone
  });
});
find(document, "#restart").addEventListener("click", () => {
  withStorage((storage) => lessons.forEach((lesson) => storage.removeItem(stored + lesson.id)));
  location.hash = "";
  location.reload();
});
window.addEventListener("hashchange", show);
window.addEventListener("load", () => window.scrollTo(0, 0)); // the browser scrolls to the lesson, past the header
show();
