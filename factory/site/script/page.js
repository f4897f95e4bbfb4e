// What both kinds of page need: elements, today's date, and the browser's storage.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The reader's own date, as in 2027-01-04. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** @param {string} day @param {Intl.DateTimeFormatOptions} parts */
export function dayInWords(day, parts) {
  return new Date(`${day}T12:00`).toLocaleDateString(document.documentElement.lang, parts);
}

/** A browser may refuse storage, as in a frame on another site. The page then plays without.
 * @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`sudoku-${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`sudoku-${key}`, JSON.stringify(value));
  } catch {
    // as in `recall`
  }
}

/** The colours follow the device until the reader chooses. */
export function offerThemes() {
  const root = document.documentElement;
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  root.classList.toggle("dark", recall("dark") ?? dark);
  byId("theme").onclick = () => remember("dark", root.classList.toggle("dark"));
}
