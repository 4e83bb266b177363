// A page is a function from state to a tree of `h` nodes. Drawing patches the elements that are already
// there, so a held press, focus, scroll position or half-typed text outlives any number of frames.

import { awaitWork, guarded } from "./guard.js";

/** Describe an element: `h("button.primary", { onclick }, "Start")`. Strings only ever become text nodes. */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children: flatten(children) };
}

/** Text from a player or a game, kept from reordering its neighbours when it runs right to left. */
export const isolated = (text) => h("bdi", null, text);

/** Words for a screen reader alone. */
export const spoken = (text) => h("span.spoken", null, text);

export const button = (selector, label, onclick, props) =>
  h(`button${selector}`, { type: "button", onclick, ...props }, label);

/** A form that hands its named fields to `submit` instead of leaving the page. */
export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    awaitWork(event.submitter, submit(Object.fromEntries(new FormData(event.target))));
  };
  return h(`form${selector}`, { onsubmit }, children);
}

/** A labelled input. Its `value` is only where it starts: what has been typed is never overwritten. */
export const field = (label, props) =>
  h(
    "label.field",
    { key: props.name },
    h("span", null, label),
    h("input", { autocomplete: "off", ...props }),
  );

/** A labelled dropdown over `choices` of any JSON value. */
export function dropdown(label, choices, chosen, choose) {
  const drawn = (select) => {
    if (select === document.activeElement && select.shown === chosen) return;
    select.selectedIndex = choices.findIndex((choice) => choice.value === chosen);
    select.shown = chosen;
  };
  const onchange = async ({ target: select }) => {
    const taken = await choose(choices[select.selectedIndex].value);
    if (taken === false) select.selectedIndex = choices.findIndex((choice) => choice.value === select.shown);
  };
  const options = choices.map((choice) => h("option", null, choice.label));
  return h("label.field", null, h("span", null, label), h("select", { drawn, onchange }, options));
}

let page = () => [];
let afterwards = [];

export function mount(draw) {
  page = draw;
  addEventListener("resize", redraw);
  document.fonts.ready.then(redraw);
  redraw();
}

let drawing = false;

export function redraw() {
  // Removing a focused element fires events in the middle of a patch, and their handlers redraw.
  if (drawing) return queueMicrotask(redraw);
  drawing = true;
  try {
    const focused = document.activeElement;
    guarded(() => {
      patchChildren(document.getElementById("page"), flatten([page()]));
      for (const step of afterwards) step();
    });
    if (focused.disabled || (focused !== document.body && document.activeElement === document.body))
      refocus(focused);
  } finally {
    afterwards = [];
    drawing = false;
  }
}

/** Focus that a redraw dropped goes back, or else to the middle of the page, and not to its very top. */
function refocus(lost) {
  const middle = [...document.querySelectorAll("main, .sheet-body")].pop();
  if (middle) middle.tabIndex = 0;
  (lost.isConnected && !lost.disabled ? lost : middle)?.focus({ preventScroll: true });
}

/** A `drawn` hook that shrinks an element's text, through its `--fit`, until nothing in it overflows. */
export function fit(element) {
  const measured = [
    element.textContent,
    element.clientWidth,
    element.clientHeight,
    document.fonts.status,
  ].join();
  if (element.fitted === measured) return;
  element.fitted = measured;
  for (let scale = 1; scale > 0.39; scale -= 0.04) {
    element.style.setProperty("--fit", scale.toFixed(2));
    const excess = Math.max(
      element.scrollHeight - element.clientHeight,
      element.scrollWidth - element.clientWidth,
    );
    if (excess <= 1) break;
  }
}

const flatten = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function patchChildren(parent, children) {
  const before = new Map([...parent.childNodes].map((node) => [node.identity, node]));
  const seen = new Map();
  const nodes = children.map((child) => {
    const kind = `${child.selector ?? "text"} ${child.props?.key ?? ""}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    const identity = `${kind} ${seen.get(kind)}`;
    return before.get(identity) ?? Object.assign(create(child), { identity });
  });
  for (const node of [...parent.childNodes].reverse()) {
    if (nodes.includes(node)) continue;
    node.close?.(); // a sheet hands the focus back to whatever opened it
    node.remove();
  }
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
    patch(node, children[place]);
  });
}

function create(child) {
  if (!child.selector) return document.createTextNode("");
  const [tag, ...classes] = child.selector.split(".");
  const element = ["svg", "use"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag || "div");
  if (classes.length) element.classList.add(...classes);
  return element;
}

function patch(node, child) {
  if (!child.selector) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  const before = node.props ?? {};
  for (const name in { ...before, ...child.props }) {
    if (before[name] !== child.props[name]) setProp(node, name, child.props[name]);
  }
  node.props = child.props;
  patchChildren(node, child.children);
  if (child.props.drawn) afterwards.push(() => child.props.drawn(node));
}

function setProp(element, name, value) {
  if (name === "key" || name === "drawn") return;
  // A handler that happened to return false would cancel its event.
  if (name.startsWith("on")) element[name] = value && ((event) => awaitWork(element, value(event)));
  else if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
  else if (value === false || value == null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
