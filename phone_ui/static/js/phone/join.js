// Getting a seat, and getting back to it. The seat's token is kept both in storage and in the address:
// a scanner's own window may lose the first, and a second scan lacks the second.

import { field, form, h, redraw } from "../shared/dom.js";
import { connect, line, post } from "../shared/line.js";
import { recall, remember } from "../shared/storage.js";

const scannedCode = location.pathname.match(/^\/join\/([a-z]{4})\/?$/i)?.[1].toUpperCase();

let token = null;
let joining = false;
let refusal = null;
let askForCode = !scannedCode;

export const hasSeat = () => token !== null;

export function returnToSeat() {
  tryTokens(
    [...new Set([location.hash.slice(1), recall("token")])].filter((text) => /^[\w-]+$/.test(text ?? "")),
  );
}

function tryTokens([first = null, ...others]) {
  token = first;
  remember("token", token);
  history.replaceState(null, "", token ? `#${token}` : location.pathname);
  if (!token) return redraw();
  connect(token, () => {
    if (line.view) refusal = "This phone no longer has a seat. You can join again.";
    tryTokens(others);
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

async function join({ code = scannedCode, name }) {
  if (joining) return;
  joining = true;
  refusal = null;
  redraw();
  const reply = await post("/api/join", { code: code.trim().toUpperCase(), name, ticket: ticket() });
  joining = false;
  if (reply.token) {
    remember("name", name.trim());
    return tryTokens([reply.token]);
  }
  refusal = reply.error;
  askForCode ||= /\bcode\b/i.test(refusal); // the scanned one may be last night's
  redraw();
}

export function joinForm() {
  const typing = { spellcheck: "false", autocorrect: "off", enterkeyhint: "go" };
  return h(
    "main.welcome",
    null,
    h("header.masthead", null, h("p", null, "Table Narrator"), h("h1", null, "Pull up a chair")),
    form(
      ".stack",
      join,
      askForCode &&
        field("Table code, from the laptop", {
          ...typing,
          name: "code",
          maxlength: 4,
          autocapitalize: "characters",
        }),
      field("Your name", {
        ...typing,
        name: "name",
        value: recall("name"),
        dir: "auto",
        autocapitalize: "words",
      }),
      refusal
        ? h("p.problem", { role: "alert" }, refusal)
        : h("p.hint", null, "What your friends call you. The narrator will say it aloud."),
      h("button.primary", null, joining ? "Joining…" : "Join"),
    ),
  );
}
