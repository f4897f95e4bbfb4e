// The front page: which puzzles are begun or solved, and which days have come.

import { byId, dayInWords, recall, today } from "./page.js";

export function showFront() {
  const links = [...document.querySelectorAll("a")].filter((link) => link.dataset.key);
  if (document.getElementById("today")) showDays(links);
  // This also fires on going back, when the browser shows the page as it was left.
  addEventListener("pageshow", () => links.forEach(showProgress));
}

/** @param {HTMLAnchorElement} link */
function showProgress(link) {
  /** @type {Progress | null} */
  const progress = recall(link.dataset.key ?? "");
  const begun = progress && [...progress.entries, ...progress.notes].some(Boolean);
  link.className = progress?.solved ? "solved" : begun ? "begun" : "";
  if (link.className) link.setAttribute("aria-describedby", link.className);
  else link.removeAttribute("aria-describedby");
}

/** @param {HTMLAnchorElement[]} links */
function showDays(links) {
  const dayOf = (/** @type {HTMLElement} */ link) => link.dataset.day ?? "";
  const come = links.filter((link) => dayOf(link) <= today());
  for (const link of come) {
    const month = /** @type {HTMLElement} */ (link.closest("section"));
    link.hidden = month.hidden = false;
    month.children[0].textContent = dayInWords(dayOf(link), { month: "long", year: "numeric" });
    link.children[0].textContent = dayInWords(dayOf(link), { weekday: "short", day: "numeric" });
  }
  const latest = come.sort((one, other) => dayOf(one).localeCompare(dayOf(other))).at(-1);
  byId("not-yet").hidden = Boolean(latest);
  if (!latest) return;
  if (location.hash === "#today") location.replace(latest.href);
  const card = byId("today");
  card.hidden = false;
  card.setAttribute("href", latest.href);
  byId(dayOf(latest) === today() ? "is-today" : "is-latest").hidden = false;
  const day = dayInWords(dayOf(latest), { dateStyle: "full" });
  byId("about-today").textContent = `${day} · ${latest.children[1].textContent}`;
}
