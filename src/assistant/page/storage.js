// What the browser keeps. Each thing has a key of its own, so that a tab which writes one cannot set another back.

const PREFIX = "sugu.v1.";

/** @returns {any} null if there is nothing, or nothing readable */
export function read(/** @type {string} */ key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Says whether the browser took it. */
export function write(/** @type {string} */ key, /** @type {unknown} */ value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function onOtherTab(/** @type {string} */ key, /** @type {() => void} */ hasWritten) {
  window.addEventListener("storage", (event) => event.key === PREFIX + key && hasWritten());
}

/**
 * A value that all tabs share. It also works where the browser keeps nothing.
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @param {() => void} [changed] follows a change, in any tab
 */
export function setting(key, fallback, changed) {
  /** @type {T} */
  let value = read(key) ?? fallback;
  onOtherTab(key, () => {
    value = read(key) ?? fallback;
    changed?.();
  });
  return {
    get: () => value,
    set(/** @type {T} */ newer) {
      write(key, (value = newer));
      changed?.();
    },
  };
}
