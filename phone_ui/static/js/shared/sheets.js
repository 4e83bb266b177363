// What lies over a page: a sheet, an "are you sure?", and the laptop's reason for refusing a command.

import { button, h, redraw } from "./dom.js";
import { send } from "./line.js";
import { keepWhole } from "./whole.js";
import { t } from "./words.js";

let sheets = [];
let complaint = null;

/** Send a command, show why if it is refused, and return whether it was taken. */
export async function act(name, details) {
  const { error } = await send({ do: name, ...details });
  if (error || complaint) complain(error);
  return !error;
}

export function complain(text) {
  complaint = text;
  redraw();
}

/** Open a sheet. `draw(view)` gives its `{ title, body }` for each frame, or nothing to close it. */
export function openSheet(draw) {
  sheets.push(draw);
  complain(null);
}

export function closeSheet() {
  sheets.pop();
  redraw();
}

export function closeAllSheets() {
  sheets = [];
}

export function clearOverlays() {
  [sheets, complaint] = [[], null];
}

export const openSheets = () => sheets.length;

/** Ask before doing something that cannot be taken back. The question stands for as long as it `holds`. */
export function askFirst(title, consequence, yes, proceed, holds = () => true) {
  const agree = () => {
    closeSheet();
    proceed();
  };
  const answers = h(".row", null, button("", t("sheet.cancel"), closeSheet), button(".danger", yes, agree));
  openSheet((view) => holds(view) && { title, body: [h("p", null, consequence), answers] });
}

export function overlays(view) {
  sheets = sheets.filter((draw) => view && draw(view));
  const dismiss = button(".small", t("sheet.dismiss"), () => complain(null));
  const toast = complaint && h(".toast", null, h("p", { role: "alert" }, complaint), dismiss);
  // A modal dialog covers everything outside it, so the complaint goes into the topmost.
  const last = sheets.length - 1;
  return last < 0 ? toast : sheets.map((draw, depth) => sheet(draw(view), depth === last && toast));
}

function sheet({ title, body, wide }, toast) {
  const props = {
    "aria-label": title,
    "data-wide": wide,
    drawn: (dialog) => {
      if (!dialog.open) dialog.showModal();
      keepWhole(dialog); // a closed sheet has no width to measure
    },
    oncancel: (event) => {
      event.preventDefault();
      closeSheet();
    },
    onclick: (event) => event.target === event.currentTarget && closeSheet(),
  };
  return h(
    "dialog.sheet",
    props,
    h("header", null, h("h2", { dir: "auto" }, title), button(".small", t("sheet.close"), closeSheet)),
    h(".sheet-body", { tabindex: 0 }, body),
    toast,
  );
}
