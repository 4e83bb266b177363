// Getting a seat, and getting back to it. The address is an invitation: it never holds a seat's token.

import { button, field, form, h, isolated, redraw } from "../shared/dom.js";
import { ownLanguage } from "../shared/language.js";
import { connect, line, post } from "../shared/line.js";
import { lent } from "../shared/middle.js";
import { cleanAddress, recall, remember } from "../shared/storage.js";
import { t } from "../shared/words.js";

const CLAIM_AGAIN_MS = 2000;

const scannedCode = location.pathname.match(/^\/join\/([a-z]{4})\/?$/i)?.[1].toUpperCase();

let token = null;
let joining = false;
let refusal = null;
let askForCode = !scannedCode;
/** What was typed, if that name has a seat already, which may be this guest's own. */
let taken = null;
let claiming = null;

export const hasSeat = () => token !== null || Boolean(lent);

export function returnToSeat() {
  if (lent) return connect(lent.token, redraw);
  addEventListener("hashchange", cleanAddress);
  sit(recall("token"));
}

function sit(given) {
  token = given;
  remember("token", token);
  if (!token) return redraw();
  connect(token, () => {
    if (line.view) refusal = t("join.unseated");
    sit(null);
  });
}

/** Made once and kept, so that the laptop takes a second Join from this phone for the first. */
function ticket() {
  if (!recall("ticket")) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    remember("ticket", bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("ticket");
}

/** With `claim`, ask for the seat of that name, and go on asking while the laptop says to wait. */
async function join({ code = scannedCode, name }, claim = false) {
  if (joining) return;
  joining = true;
  if (!claim) refusal = taken = null;
  redraw();
  const reply = await post("/api/join", { code: code.trim().toUpperCase(), name, ticket: ticket(), claim });
  joining = false;
  if (reply.token) {
    refusal = taken = claiming = null;
    remember("name", name.trim());
    return sit(reply.token);
  }
  refusal = reply.error;
  askForCode ||= reply.kind === "wrong_code"; // the scanned one may be last night's
  if (reply.kind === "name_taken") taken = { code, name };
  claiming = reply.kind === "waiting" && claiming && setTimeout(join, CLAIM_AGAIN_MS, taken, true);
  redraw();
}

function claimSeat() {
  claiming = true;
  refusal = t("join.joining");
  join(taken, true);
}

function giveUp() {
  clearTimeout(claiming);
  refusal = taken = claiming = null;
  redraw();
}

export function joinForm() {
  const typing = { spellcheck: "false", autocorrect: "off", enterkeyhint: "go", disabled: Boolean(claiming) };
  const offer = [
    refusal ? h("p.problem", { role: "alert" }, refusal) : h("p.hint", null, t("join.hint")),
    h("button.primary", null, joining ? t("join.joining") : t("join.join")),
    taken && [
      h("p.hint", null, t("join.yours")),
      button("", t("banner.claim", { name: isolated(taken.name.trim()) }), claimSeat, { key: "claim" }),
    ],
  ];
  return h(
    "main.welcome",
    null,
    h("header.masthead", null, h("p", null, t("product")), h("h1", null, t("join.title"))),
    form(
      ".stack",
      join,
      askForCode &&
        field(t("join.code"), { ...typing, name: "code", maxlength: 4, autocapitalize: "characters" }),
      field(t("join.name"), {
        ...typing,
        name: "name",
        value: recall("name"),
        dir: "auto",
        autocapitalize: "words",
      }),
      claiming ? [h("p.plate", { role: "status" }, refusal), button("", t("banner.cancel"), giveUp)] : offer,
    ),
    ownLanguage(),
  );
}
