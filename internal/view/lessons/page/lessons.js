// Shows the lesson that the address names, and its result once the learner has answered.
// Every text and figure is already in the page.

import { find } from "../../web/assets/dom.js";
import { startFilm } from "./film.js";

const lessons = [...document.querySelectorAll("article")];
const tabs = [...document.querySelectorAll("nav a")];
/** Starts the name under which the browser keeps a lesson's first answer. */
const stored = "netlab-lesson-";

function show() {
  const shown = lessons.find((lesson) => `#${lesson.id}` === location.hash) ?? lessons[0];
  lessons.forEach((lesson, i) => {
    lesson.hidden = lesson !== shown;
    tabs[i].setAttribute("aria-current", String(lesson === shown));
  });
  // From the heading, Tab leads to the choices.
  find("h1", HTMLElement, shown).focus();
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
  const verdict = picked.closest(".right") ? "right" : "wrong";
  lessons[i].dataset.first = verdict;
  tabs[i].classList.add(verdict);
  const film = lessons[i].querySelector(".film");
  if (film instanceof HTMLElement) startFilm(film);

  const right = document.querySelectorAll("nav .right").length, answered = lessons.filter(isAnswered).length;
  find("#score", HTMLElement).textContent = `${answered === lessons.length ? "Finished: " : ""}${right} of ${answered} right`;
  find("#restart", HTMLElement).hidden = false;
}

/** @param {HTMLElement} lesson */
const choicesOf = (lesson) => [...find("form", HTMLElement, lesson).getElementsByTagName("input")];
/** @param {HTMLElement} lesson */
const isAnswered = (lesson) => lesson.classList.contains("answered");

/** Takes in the answers that were given on an earlier visit, or in another tab. */
function recall() {
  withStorage((storage) => lessons.forEach((lesson, i) => {
    const first = choicesOf(lesson).find((choice) => choice.value === storage.getItem(stored + lesson.id));
    if (first && !isAnswered(lesson)) answer(i, first);
  }));
}

/**
 * Scrolls to a lesson's experiment, where a narrow window has put it below the question.
 * @param {HTMLElement} lesson
 */
function reveal(lesson) {
  find(".film, .result", HTMLElement, lesson).scrollIntoView({ block: "nearest" });
}

lessons.forEach((lesson, i) => lesson.addEventListener("submit", (event) => {
  event.preventDefault();
  const picked = choicesOf(lesson).find((choice) => choice.checked);
  if (!picked || isAnswered(lesson)) return; // later answers only read the other replies
  recall(); // a tab that was asleep has heard of no other tab's answer
  if (!isAnswered(lesson)) {
    answer(i, picked);
    withStorage((storage) => storage.setItem(stored + lesson.id, picked.value));
  }
  find("input:checked", HTMLElement, lesson).focus({ preventScroll: true }); // the button that had the focus is gone
  reveal(lesson);
}));
window.addEventListener("storage", ({ key, newValue }) => {
  const startedAgain = newValue === null && lessons.some((lesson) => key === stored + lesson.id && isAnswered(lesson));
  if (startedAgain) location.reload();
  else recall();
});
find("#restart", HTMLElement).addEventListener("click", () => {
  withStorage((storage) => lessons.forEach((lesson) => storage.removeItem(stored + lesson.id)));
  location.hash = "";
  location.reload();
});
window.addEventListener("hashchange", show);
window.addEventListener("load", () => window.scrollTo(0, 0)); // the browser scrolls to the lesson, past the header
recall();
show();
