// @ts-check
// Runs in a page before its own scripts. It notes every word that the page shows or gives to a screen
// reader, and can open every sheet that is within reach.

const WORDED = ["aria-label", "aria-description", "aria-valuetext", "alt", "label", "placeholder", "title"];
/** Steppers and tiles open no sheet, one button opens a window, and the middle of a list is like its ends. */
const PASSED_OVER = ".step, .choice, .play-here, li:not(:first-child, :last-child) *";

/** @type {Set<string>} */
const seen = new Set();

/** @param {Node} node */
function read(node) {
  if (node instanceof Text && !node.parentElement?.matches("script")) seen.add(node.data);
  if (node instanceof Element) for (const name of WORDED) seen.add(node.getAttribute(name) ?? "");
  node.childNodes.forEach(read);
}

new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) (type === "childList" ? addedNodes : [target]).forEach(read);
}).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: WORDED });

/**
 * The strings in the style sheets' `content`, whether or not they are on show.
 * @param {CSSRuleList} rules
 * @returns {string[]}
 */
const styled = (rules) =>
  [...rules].flatMap((rule) => [
    ...((rule instanceof CSSStyleRule && rule.style.content.match(/(?<!url\()"[^"]*"(?!\))/g)) || []),
    ...("cssRules" in rule ? styled(/** @type {CSSRuleList} */ (rule.cssRules)) : []),
  ]);

const sheets = () => [...document.querySelectorAll("dialog")];
const buttons = () =>
  [...(sheets().pop() ?? document).querySelectorAll("button")].filter((each) => !each.matches(PASSED_OVER));
const drawn = () => new Promise((resolve) => setTimeout(resolve));

/** @param {number[]} path The place of each button to press, from the bare page on. */
async function follow(path) {
  for (const sheet of sheets().reverse()) sheet.dispatchEvent(new Event("cancel"));
  for (const place of path) {
    buttons()[place]?.click();
    await drawn();
  }
}

/**
 * @param {number[]} path
 * @param {Set<string>} titles Of the sheets that have been looked through.
 */
async function explore(path, titles) {
  for (const place of buttons().keys()) {
    await follow([...path, place]);
    const title = sheets()[path.length]?.ariaLabel;
    if (!title || titles.has(title)) continue;
    titles.add(title);
    await explore([...path, place], titles);
  }
}

const reader = {
  words: () => [...seen, ...[...document.styleSheets].flatMap((sheet) => styled(sheet.cssRules))],

  /** Press every button, with the Wi-Fi down so that none changes the game. Gives the sheets' titles. */
  async openEverySheet() {
    const online = window.fetch;
    window.fetch = (path, options) => (path === "/api/act" ? Promise.reject() : online(path, options));
    const titles = new Set();
    await explore([], titles);
    await follow([]);
    window.fetch = online;
    return [...titles];
  },
};
Object.assign(window, { reader });
