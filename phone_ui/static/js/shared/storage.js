// Private windows and in-app browsers may refuse storage; the page then remembers only while it is open.

const fallback = new Map();

export function recall(name) {
  try {
    return localStorage.getItem(name) ?? fallback.get(name) ?? null;
  } catch {
    return fallback.get(name) ?? null;
  }
}

/** Keep `text` under `name`, or forget it if `text` is null. */
export function remember(name, text) {
  try {
    if (text === null) localStorage.removeItem(name);
    else localStorage.setItem(name, text);
  } catch {
    fallback.set(name, text);
  }
}
