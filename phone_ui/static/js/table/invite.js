// How phones get in: the QR codes, and help for when they cannot.

import { button, dropdown, field, form, h, redraw } from "../shared/dom.js";
import { request } from "../shared/line.js";
import { act, openSheet } from "../shared/sheets.js";
import { t } from "../shared/words.js";

const RETRY_MS = 2000;

const CHECKLIST = ["wifi", "camera", "firewall", "vpn", "campus", "hotspot"];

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

const joinQr = ({ url }) => qr("/api/qr.svg", url, t("screen.invite.qr", { url }));

export function invitation({ join, locked }) {
  return h(
    "section.invitation",
    null,
    h("h2", null, t(locked ? "screen.invite.locked" : "screen.invite.scan")),
    joinQr(join),
    h("p", null, t("screen.invite.go_to")),
    h("p.address", null, new URL(join.url).host),
    h("p", null, t("screen.invite.code", { code: h("b.code", null, join.code) })),
  );
}

export const wifiInvitation = ({ join: { wifi } }) =>
  wifi &&
  h(
    "section.wifi",
    null,
    qr(WIFI_QR, wifi, t("screen.wifi.qr", { wifi })),
    h("p", null, t("screen.wifi.first", { wifi })),
  );

/** The small code for latecomers, which opens a large one. */
export function lateInvitation({ join }) {
  const enlarge = () => openSheet((view) => ({ title: t("screen.invite.title"), body: invitation(view) }));
  return button(".latecomers", [joinQr(join), h("b.code", null, join.code)], enlarge);
}

/** For someone with no phone to hand. A window that was closed opens at its seat again. */
export function playHere({ join }) {
  const openSeat = () => open(`/join/${join.code}`, "seat", "popup,width=390,height=720");
  return button("", t("screen.play_here"), openSeat);
}

export function checklist() {
  const step = (key) => h("li", null, h("b", null, t(`screen.check.${key}`)), " ", t(`screen.advice.${key}`));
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
    h("h3", null, t("screen.wifi.address")),
    dropdown(t("screen.wifi.points_to"), choices, address, (address) => act("address", { address })),
    h("h3", null, t("screen.wifi.code")),
    form(
      ".stack",
      shareWifi,
      field(t("screen.wifi.network"), { name: "network", value: wifi }),
      field(t("screen.wifi.password"), { name: "password", type: "password" }),
      h("button", null, t("screen.wifi.show")),
    ),
    wifiInvitation(view),
  );
  const advice = h("section", null, h("h3", null, t("screen.wifi.trouble")), checklist());
  return { title: t("screen.wifi.title"), wide: true, body: [advice, settings] };
}
