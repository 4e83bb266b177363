// How phones get in: the QR codes, and help for when they cannot.

import { button, dropdown, field, form, h, redraw } from "../shared/dom.js";
import { request } from "../shared/line.js";
import { act, openSheet } from "../shared/sheets.js";
import { t } from "../shared/words.js";

const RETRY_MS = 2000;

const CHECKLIST = [
  ["Same Wi-Fi", "Phones must be on the laptop’s network, not on mobile data."],
  ["Camera app", "Scan with the phone’s own camera, not from inside another app."],
  ["Firewall", "Let Python through the laptop’s firewall. On Windows, mark this network as private."],
  ["VPN", "Turn it off on the laptop and the phones, or try another address."],
  ["Guest or campus Wi-Fi", "These often keep devices from seeing each other."],
  ["A phone’s hotspot", "If all else fails, put everyone on one. Some take only 5 to 10 devices."],
];

/** For each QR picture, what it encodes and its blob address. They need the host key, so no plain `src`. */
const pictures = new Map();

function qr(path, encodes, alt) {
  if (pictures.get(path)?.encodes !== encodes) load(path, encodes);
  const { src } = pictures.get(path);
  return h(".qr", null, src && h("img", { src, alt }));
}

async function load(path, encodes) {
  URL.revokeObjectURL(pictures.get(path)?.src);
  const picture = { encodes, src: null };
  pictures.set(path, picture);
  try {
    const response = await request(path);
    if (!response.ok) throw new Error(response.statusText);
    picture.src = URL.createObjectURL(await response.blob());
    redraw();
  } catch {
    setTimeout(() => {
      picture.encodes = null;
      redraw();
    }, RETRY_MS);
  }
}

const WIFI_QR = "/api/qr.svg?of=wifi";

const joinQr = ({ url }) => qr("/api/qr.svg", url, `QR code for ${url}`);

export function invitation({ join, locked }) {
  return h(
    "section.invitation",
    null,
    h("h2", null, locked ? "The table is locked" : "Scan to join"),
    joinQr(join),
    h("p", null, "Use the Camera app, or go to"),
    h("p.address", null, new URL(join.url).host),
    h("p", null, "with the code ", h("b.code", null, join.code)),
  );
}

export const wifiInvitation = ({ join: { wifi } }) =>
  wifi &&
  h(
    "section.wifi",
    null,
    qr(WIFI_QR, wifi, `QR code for the Wi-Fi ${wifi}`),
    h("p", null, "Wi-Fi first: ", wifi),
  );

/** The small code for latecomers, which opens a large one. */
export function lateInvitation({ join }) {
  const enlarge = () => openSheet((view) => ({ title: "Join the table", body: invitation(view) }));
  return button(".latecomers", [joinQr(join), h("b.code", null, join.code)], enlarge);
}

/** For someone with no phone to hand. A window that was closed opens at its seat again. */
export function playHere({ join }) {
  const openSeat = () => open(`/join/${join.code}`, "seat", "popup,width=390,height=720");
  return button("", t("screen.play_here"), openSeat);
}

export function checklist() {
  const step = ([title, advice]) => h("li", null, h("b", null, `${title}. `), advice);
  return h("ol.trouble", null, CHECKLIST.map(step));
}

export function networkSheet(view) {
  const { address, addresses, wifi } = view.join;
  const choices = [...new Set([address, ...addresses])].map((value) => ({ value, label: value }));
  const shareWifi = async (typed) => {
    if (await act("wifi", typed)) pictures.delete(WIFI_QR); // the password may be all that changed
    redraw();
  };
  const settings = h(
    "section",
    null,
    h("h3", null, "The laptop’s address"),
    dropdown("The QR code points to", choices, address, (chosen) => act("address", { address: chosen })),
    h("h3", null, "A QR code for the Wi-Fi"),
    form(
      ".stack",
      shareWifi,
      field("Network name", { name: "network", value: wifi }),
      field("Password", { name: "password", type: "password" }),
      h("button", null, "Show the Wi-Fi code"),
    ),
    wifiInvitation(view),
  );
  const advice = h("section", null, h("h3", null, "If a phone cannot join"), checklist());
  return { title: "Wi-Fi and joining", wide: true, body: [advice, settings] };
}
