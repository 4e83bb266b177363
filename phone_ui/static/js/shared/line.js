// The line to the laptop: whole views come down an event stream, and commands go up one at a time.

import { redraw } from "./dom.js";
import { distrustAll } from "./guard.js";
import { language, t } from "./words.js";

const SILENCE_MS = 5000; // the laptop pings every two seconds
const RETRY_MS = 700;
const COMMAND_BYTES = 512; // every command weighs the same, so its size names no choice

export const line = {
  view: null,
  /** Whether `view` can be trusted to be the present one. */
  current: false,
  /** When `view` came, by `performance.now()`. */
  received: 0,
};

let credential = null;
let onRefused = null;
let stream = null;
let timer = null;
let commands = Promise.resolve();
let asSent = null;
/** In a game that the phones deal themselves: the script that does it, on its way and once here. */
let dealerComing = null;
let dealer = null;

/** Follow the table as the holder of a seat's token or the host key, until the laptop refuses it. */
export function connect(tokenOrKey, refused) {
  credential = tokenOrKey;
  onRefused = refused;
  line.view = null;
  loseTouch();
  listen();
}

export const request = (path, options) =>
  fetch(path, {
    cache: "no-store",
    ...options,
    headers: {
      "Content-Type": "application/json",
      "Accept-Language": language,
      ...(credential && { Authorization: `Bearer ${credential}` }),
    },
  });

/** Post `body`, and return the reply. Whatever goes wrong, the reply has an `error` fit to show. */
export async function post(path, body) {
  const json = JSON.stringify(body);
  const padding = " ".repeat(Math.max(0, COMMAND_BYTES - new Blob([json]).size));
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 2 * SILENCE_MS);
  try {
    const response = await request(path, { method: "POST", body: json + padding, signal: patience.signal });
    const reply = await response.json().catch(() => ({}));
    return response.ok ? reply : { error: t("line.failed"), ...reply };
  } catch {
    return { error: t("line.unanswered") };
  }
}

/** Send a command after those before it, so that a draft never overtakes its answer. */
export function send(tapped) {
  const command = { step: line.view?.step, ...tapped };
  commands = commands.then(() => (asSent?.relay && dealer ? dealer.send(command) : act(command)));
  return commands;
}

const act = (command) => post("/api/act", command);

function hangUp() {
  stream?.abort();
  stream = null;
  clearTimeout(timer);
}

function loseTouch() {
  line.current = false;
  redraw();
}

function expectSignOfLife() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    loseTouch();
    listen();
  }, SILENCE_MS);
}

async function listen() {
  hangUp();
  if (!credential || document.hidden) return;
  const mine = (stream = new AbortController());
  const opened = performance.now();
  expectSignOfLife();
  const ending = await read(mine.signal).catch(() => "broken");
  if (stream !== mine) return;
  hangUp();
  if (ending === "refused") {
    credential = null;
    return onRefused();
  }
  if (ending === "broken") loseTouch();
  // The laptop ends every stream sooner or later. Only one that ends at once is worth a wait.
  timer = setTimeout(listen, Math.max(0, opened + RETRY_MS - performance.now()));
}

async function read(signal) {
  const response = await request("/api/events", { signal });
  if (response.status === 401) return "refused";
  if (!response.ok) return "broken";
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read();
    if (done || signal.aborted) return "ended";
    expectSignOfLife();
    const events = (unfinished + decoder.decode(value, { stream: true })).split("\n\n");
    unfinished = events.pop();
    const latest = events.filter((event) => !/^event: ?ping/m.test(event) && /^data:/m.test(event)).pop();
    if (latest) show(JSON.parse(latest.slice(latest.indexOf("data:") + "data:".length)));
  }
}

function show(view) {
  if (view.language !== language) return location.reload(); // for the page's own words
  if (view.step !== asSent?.step) distrustAll();
  asSent = view;
  Object.assign(line, { current: true, received: performance.now() });
  if (view.relay && view.me) dealerComing ??= fetchDealer();
  dress();
}

function dress() {
  const sealedOff = asSent.relay && asSent.me ? { ...asSent, question: null } : asSent;
  line.view = dealer ? dealer.dress(asSent) : sealedOff;
  queueMicrotask(redraw);
}

async function fetchDealer() {
  // A browser never retries a module that failed to load, so only a fresh page can.
  const { attach } = await import("../sealed/index.js").catch(() => location.reload());
  dealer = attach({ request, send: act, redraw: dress });
  dress();
}

// A locked or frozen phone's stream dies without a word, so the page hangs up and trusts nothing it had.
for (const name of ["visibilitychange", "resume"])
  document.addEventListener(name, () => {
    loseTouch();
    listen();
  });
addEventListener("pageshow", (event) => event.persisted && listen());
addEventListener("online", listen);
