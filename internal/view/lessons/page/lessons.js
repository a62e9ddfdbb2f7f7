// Shows the lesson that the address names, and its result once the learner has answered.
// Every text and figure is already in the page.

const lessons = [...document.querySelectorAll("article")];
const tabs = [...document.querySelectorAll("nav a")];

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
 * Scores the first answer to a lesson. Later ones only read the other replies.
 * @param {number} i
 */
function answer(i) {
  const lesson = lessons[i];
  if (lesson.classList.contains("answered")) return;
  lesson.classList.add("answered");
  const picked = find(lesson, "input:checked");
  tabs[i].classList.add(picked.closest(".right") ? "right" : "wrong");
  picked.focus(); // the button that had the focus is gone

  const right = document.querySelectorAll("nav .right").length, answered = document.querySelectorAll(".answered").length;
  find(document, "#score").textContent = `${answered === lessons.length ? "Finished: " : ""}${right} of ${answered} right`;
}

lessons.forEach((lesson, i) => lesson.addEventListener("submit", (event) => {
  event.preventDefault();
  answer(i);
}));
window.addEventListener("hashchange", show);
window.addEventListener("load", () => window.scrollTo(0, 0)); // the browser scrolls to the lesson, past the header
show();
