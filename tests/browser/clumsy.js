// @ts-check
// Runs in a page before its own scripts: a slow link, a record of what the page sends and shows,
// and a clock that waits for a slip of the finger, so that it lands in time on the slowest machine.

/** A person takes longer than this to see that a page has changed. */
const REFLEX_MS = 300;

// The page's clock

const realNow = performance.now.bind(performance);
const realTimeout = setTimeout.bind(window);
let lostMs = 0;
let stopsAt = Infinity;

const now = () => Math.min(realNow() - lostMs, stopsAt);
/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => realTimeout(resolve, ms));

function stopAfterReflex() {
  stopsAt = Math.min(stopsAt, now() + REFLEX_MS);
}

function runOn() {
  [lostMs, stopsAt] = [realNow() - now(), Infinity];
}

/**
 * @param {(...given: unknown[]) => void} run
 * @param {unknown[]} given
 */
function timeout(run, ms = 0, ...given) {
  const due = now() + ms;
  const look = () => {
    if (now() < due) return;
    clearInterval(timer);
    run(...given);
  };
  const timer = setInterval(look, Math.min(ms, 50));
  return timer;
}

performance.now = now;
Object.defineProperty(Event.prototype, "timeStamp", { get: now });
Object.assign(window, { setTimeout: timeout });

// The fingers

/** @type {Element | null} What a double tap is meant for. */
let aimedAt = null;
let isSlipping = false;
let inFlight = 0;
let gate = Promise.resolve();

/** @param {Element} control */
const isReady = (control) => !control.closest(":disabled, [aria-disabled=true], [inert], [data-stale]");

const watch = {
  /** @type {{ step: string, eyes_closed: boolean } | null} The last view that came down the link. */
  view: null,
  /** @type {string[]} The commands sent since the test last took them. */
  sent: [],
  /** How often a card has entered the page. */
  cards: 0,
  /** Each way. */
  lagMs: 0,
  /** @type {boolean | null} Whether the first tap of two met its control, still ready. */
  hit: null,

  /** Keep views from the page, until `release`. */
  hold() {
    gate = new Promise((resolve) => {
      watch.release = resolve;
    });
  },
  release() {},

  /** From now on, whatever the page does next is too quick for its owner. */
  slip() {
    isSlipping = true;
  },

  /**
   * Wait until a control is ready for a double tap, and say where it is. Null if it has gone meanwhile.
   * @param {Element} control
   */
  async aim(control) {
    while (control.isConnected && !isReady(control)) await pause(20);
    control.scrollIntoView({ block: "center" });
    [aimedAt, watch.hit] = [control, null];
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.isConnected ? [x + width / 2, y + height / 2] : null;
  },

  /** Wait for every reply, let time run on, and hand over the commands that were sent. */
  async settle() {
    do await pause(20);
    while (inFlight > 0);
    [aimedAt, isSlipping] = [null, false];
    runOn();
    return watch.sent.splice(0);
  },
};
Object.assign(window, { watch });

/** @param {MouseEvent} click */
function noteClick(click) {
  if (!aimedAt) return;
  // On the heels of a blind tap, the browser counts a first tap as a second, which the page rightly ignores.
  watch.hit ??= click.detail < 2 && isReady(aimedAt) && click.composedPath().includes(aimedAt);
  if (watch.hit) stopAfterReflex();
  else click.stopImmediatePropagation(); // the control stirred, so its owner will look and try again
}
addEventListener("click", noteClick, { capture: true });

new MutationObserver((changes) => {
  const added = changes.flatMap((change) => [...change.addedNodes]);
  watch.cards += added.filter((node) => node instanceof Element && node.matches(".card")).length;
}).observe(document, { subtree: true, childList: true });

// The link

/** @param {string} events Whole server-sent events. */
function noteView(events) {
  const data = events.match(/^data: \{.*/gm)?.pop();
  if (!data) return;
  const before = watch.view;
  const view = JSON.parse(data.slice("data:".length));
  const isNews = view.step !== before?.step || before?.eyes_closed;
  if (isSlipping && isNews && !view.eyes_closed) stopAfterReflex();
  watch.view = view;
}

/** Passes on whole events, late. Those that pile up meanwhile arrive together, as over bad Wi-Fi. */
function slowly() {
  let waiting = "";
  /** @param {TransformStreamDefaultController} stream */
  async function pass(stream) {
    await pause(watch.lagMs);
    await gate;
    const events = waiting.match(/^[\s\S]*\n\n/)?.[0] ?? "";
    waiting = waiting.slice(events.length);
    stream.enqueue(new TextEncoder().encode(events));
    noteView(events);
  }
  return new TransformStream({
    transform(text, stream) {
      waiting += text;
      pass(stream).catch(() => {}); // the page has hung up
    },
  });
}

const promptly = window.fetch;
window.fetch = async (path, options) => {
  if (path === "/api/events") {
    const response = await promptly(path, options);
    return new Response(response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(slowly()), response);
  }
  if (path !== "/api/act") return promptly(path, options);
  watch.sent.push(JSON.parse(String(options?.body)).do);
  inFlight += 1;
  try {
    await pause(watch.lagMs);
    const response = await promptly(path, options);
    await pause(watch.lagMs);
    return response;
  } finally {
    inFlight -= 1;
  }
};
