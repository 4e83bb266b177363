// What a page remembers. Private windows and in-app browsers may refuse storage or lose it, so it is also
// kept with the tab's history, which outlives a reload and is no part of an address that someone may copy.

const inTab = { ...history.state };

export function recall(name) {
  try {
    return localStorage.getItem(name) ?? inTab[name] ?? null;
  } catch {
    return inTab[name] ?? null;
  }
}

/** Keep `text` under `name`, or forget it if `text` is null. */
export function remember(name, text) {
  inTab[name] = text;
  try {
    cleanAddress();
    if (text === null) localStorage.removeItem(name);
    else localStorage.setItem(name, text);
  } catch {
    // the tab has it
  }
}

export const cleanAddress = () => history.replaceState(inTab, "", location.pathname);
