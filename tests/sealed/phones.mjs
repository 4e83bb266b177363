// Runs the phones' real script under Node, for table.py: a JSON request a line in, a JSON reply a line out.
// Only the page and the browser's storage are stood in for.

import { createInterface } from "node:readline";

import { Group } from "../../phone_ui/static/js/sealed/group.js";
import { SealedPhone } from "../../phone_ui/static/js/sealed/phone.js";
import { NoStorage } from "../../phone_ui/static/js/sealed/vault.js";
import { CHEATS, laptop } from "./cheats.mjs";

const textContent = process.argv[3];
globalThis.document = {
  body: { dataset: {} },
  documentElement: { lang: "en-GB" },
  getElementById: () => ({ textContent }),
};
const { t } = await import("../../phone_ui/static/js/shared/words.js");

// A phone acts only when it is shown a view. Its retries by the clock would depend on the machine's speed.
globalThis.setTimeout = (job, wait) => (wait ? null : setImmediate(job));

const group = new Group(BigInt(process.argv[2]));
const devices = new Map();
let relay = [];
let outbox = null;

/** Reading a field that the laptop did not send is an error. */
const strict = (value) =>
  value && typeof value === "object"
    ? new Proxy(value, {
        get(target, field) {
          if (typeof field === "string" && field !== "toJSON" && !(field in target))
            throw new Error(`The view has no field ${field}`);
          return strict(target[field]);
        },
      })
    : value;

class Device {
  storage = new Map();
  tabs = new Map();

  update = async (name, change) => {
    if (!this.storage) throw new NoStorage();
    this.storage.set(name, structuredClone(change(this.storage.get(name))));
    return this.storage.get(name);
  };

  makePlayer = (...parts) => (this.player = new CHEATS[this.cheat ?? "none"](...parts));

  tab(number) {
    if (!this.tabs.has(number)) {
      const page = {
        request: async (path) => Response.json({ messages: relay.slice(Number(path.split("=")[1])) }),
        send: async (command) => (!this.isOffline && outbox?.push(command) ? {} : { error: "No answer." }),
        redraw: () => {},
      };
      this.tabs.set(number, new SealedPhone(page, { ...this, group, t }));
    }
    return this.tabs.get(number);
  }
}

const REQUESTS = {
  /** Show a view, make a tap if one is given, and report what the page draws and sends. */
  async show(device, { view: given, tab, tap, relayed, unreleased }) {
    const view = strict(given);
    [relay, laptop.unreleased, outbox] = [relayed, unreleased, []];
    const phone = device.tab(tab);
    phone.dress(view);
    await phone.settled;
    const reply = tap && (await phone.send(tap));
    const sent = outbox;
    outbox = null;
    return { view: phone.dress(view), sent, reply };
  },
  reload: (device) => device.tabs.clear(),
  wipe: (device) => Object.assign(device, { storage: new Map(), tabs: new Map() }) && null,
  refuse_storage: (device) => (device.storage = null),
  offline: (device, { on }) => (device.isOffline = on),
  alter: (device, { cheat }) => (device.cheat = cheat),
  secrets({ player }) {
    const seed = BigInt(`0x${Buffer.from(player.seed).toString("hex")}`);
    return { seed: seed.toString(16), key: player.secretKey.toString(16), hand: player.hand };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { name, request, ...details } = JSON.parse(line);
  if (!devices.has(name)) devices.set(name, new Device());
  console.log(JSON.stringify((await REQUESTS[request](devices.get(name), details)) ?? null));
}
process.exit();
