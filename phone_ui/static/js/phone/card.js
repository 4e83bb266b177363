// The secret card. Its words are in the page only while a finger or a key holds it.

import { everyRole, theNight } from "../shared/backstage.js";
import { fit, h, redraw } from "../shared/dom.js";
import { emblem } from "../shared/emblems.js";
import { t } from "../shared/words.js";

const GLANCE_MS = 15000;

let held = false;
let glance = null;
let pressed = null;

function hold(now, button) {
  clearTimeout(glance);
  pressed = button;
  if (held === now) return;
  held = now;
  redraw();
}

const isHoldKey = (event) => event.key === " " || event.key === "Enter";

const HOLDABLE = {
  type: "button",
  "data-repeats": true,
  onpointerdown: (event) => hold(true, event.currentTarget),
  oncontextmenu: (event) => event.preventDefault(),
  onkeydown: (event) => {
    if (!isHoldKey(event)) return;
    event.preventDefault();
    hold(true, event.currentTarget);
  },
  // A screen reader or a switch clicks without ever pressing, so it gets the card for a while instead.
  onclick: (event) => {
    if (event.detail > 0) return;
    hold(!held, event.currentTarget);
    glance = setTimeout(hold, GLANCE_MS, false);
  },
};

// Letting go is heard on the window, because the button may be redrawn away under the finger.
for (const name of ["pointerup", "pointercancel", "blur", "pagehide"])
  addEventListener(name, () => hold(false));
document.addEventListener("visibilitychange", () => hold(false));
addEventListener("keyup", (event) => {
  if (!held || !isHoldKey(event)) return;
  event.preventDefault();
  hold(false);
});

export const cardButton = () => h("button.hold", HOLDABLE, t("card.hold"));

export const cardBack = () =>
  h("button.card-back", HOLDABLE, h("span.lantern"), h("b", null, t("card.back")), t("card.shield"));

export function cardFace(card, faceUp) {
  const face = ({ emblem: picture, title, text, notes }) =>
    h(
      "article.card",
      { drawn: fit },
      picture ? emblem(picture) : h(".lantern"),
      h("h2", { dir: "auto" }, title),
      h("p", null, text),
      h("ul", null, ...notes.map((note) => h("li", null, note))),
    );
  return h(".card-slot", { "aria-live": "assertive" }, (held || faceUp) && card && face(card));
}

const BACKSTAGE = { roles: everyRole, night: theNight };

/** The dead sit among the living, so what they see must be held too. */
export const backstageButtons = () =>
  Object.keys(BACKSTAGE).map((name) => h("button.hold", { ...HOLDABLE, name }, t(`backstage.hold_${name}`)));

export function backstageFace(view) {
  const draw = held && BACKSTAGE[pressed?.name];
  return h(".card-slot", { "aria-live": "polite" }, draw && h(".all-seeing", { drawn: fit }, draw(view)));
}
