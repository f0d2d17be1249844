// The live refresh, the keyboard, and a few conveniences. The pages work without it.
"use strict";

const one = (selector, within = document) => within?.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

let lastAnswer;
let lastUpdate = new Date();
let scrolled = [];
let order;
let movedAt = 0;

const currentOrder = () => all(".studies a.name").map((link) => link.id).join();

// Redrawing an unchanged page would only cost the reader their text selection.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "live" || detail.isError) return;
  detail.shouldSwap = detail.serverResponse !== lastAnswer;
  lastAnswer = detail.serverResponse;
  lastUpdate = new Date();
  order = currentOrder();
  scrolled = all(".scrolls").map((list) => [list.id, list.scrollTop]);
  one("#stale").hidden = true;
});

document.addEventListener("htmx:afterSwap", () => {
  scrolled.splice(0).forEach(([id, top]) => document.getElementById(id)?.scrollTo({ top }));
  if (order !== currentOrder()) movedAt = Date.now();
});

// A study that has just slid under the pointer is not the one that was meant.
document.addEventListener("click", (event) => {
  if (event.detail && event.target.form?.id === "close-one" && Date.now() - movedAt < 1000) event.preventDefault();
});

document.addEventListener("error", ({ target }) => (target.alt &&= "This picture cannot be shown"), true);

// A list that has silently stopped would look like one with nothing urgent.
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, () => {
    one("#stale time").textContent = lastUpdate.toLocaleTimeString();
    one("#stale").hidden = false;
  });
}

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const enlarged = one("#enlarged");
  if (target.id === "pick-all") {
    all("input[name=study]").forEach((box) => (box.checked = target.checked));
  } else if (enlarged?.open) {
    enlarged.close();
  } else if (target.closest("button.picture")) {
    const picture = one("span", target.closest("button"));
    enlarged.style.setProperty("--ratio", picture.offsetWidth / picture.offsetHeight);
    enlarged.replaceChildren(picture.cloneNode(true));
    one("img", enlarged).removeAttribute("id");
    enlarged.showModal();
  } else if (!target.closest("a, button, .pick") && getSelection().isCollapsed) {
    one("a.name", target.closest(".studies tr"))?.click();
  }
});

function moveBy(step) {
  const links = all(".studies a.name");
  const at = links.indexOf(one("a.name", document.activeElement.closest("tr")));
  links[Math.max(0, Math.min(links.length - 1, at + step))]?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target.matches("input:not([type=checkbox]), select");
  const step = { j: 1, k: -1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && one(".studies") && (!typing || event.key === "ArrowDown")) {
    event.preventDefault();
    moveBy(step);
  } else if (!typing && !event.repeat) {
    const key = CSS.escape(event.key);
    const control = one(`[data-row-key="${key}"]`, event.target.closest("tr")) ?? one(`[data-key="${key}"]`);
    if (!control) return;
    event.preventDefault();
    if (control.type === "search") control.select();
    else control.click();
  }
});
