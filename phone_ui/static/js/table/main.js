// The table screen: public facts only, large enough to read from across the room.

import { command, KEYS } from "../shared/controls.js";
import { h, mount, redraw } from "../shared/dom.js";
import { connect, line } from "../shared/line.js";
import { clearOverlays, openSheets, overlays } from "../shared/sheets.js";
import { cleanAddress, recall, remember } from "../shared/storage.js";
import { paintSky } from "../shared/village.js";
import { t } from "../shared/words.js";
import { conversation } from "./conversation.js";
import { game } from "./game.js";
import { lobby } from "./lobby.js";
import { isLent, middleFrame } from "./middle.js";

let admitted = false;

/** Take the host key out of the address before anyone can read it off the screen. */
function admit() {
  const given = location.hash.slice(1);
  cleanAddress();
  if (/^[\w-]+$/.test(given)) remember("host-key", given);
  const key = recall("host-key");
  admitted = Boolean(key);
  if (!admitted) return;
  connect(key, () => {
    admitted = false;
    redraw();
  });
}

function page() {
  const view = admitted && line.current ? line.view : null;
  paintSky(admitted ? line.view : null);
  if (line.view && isLent(line.view)) clearOverlays(); // a sheet would lie over the frame, and glow
  if (!admitted) return message("hosts_only", "open_it", "here_to_play");
  return [
    line.view &&
      h(
        ".screen",
        { "data-stage": line.view.stage, "data-stale": !view, inert: isLent(line.view) },
        line.view.stage === "lobby" ? lobby(line.view) : game(line.view),
        conversation(line.view),
      ),
    line.view && middleFrame(line.view, pressKey),
    !view && message("finding", "start_again"),
    overlays(line.view),
  ];
}

const message = (title, ...paragraphs) =>
  h(
    ".out-of-touch",
    { role: "status", key: title },
    h(".lantern"),
    h("h1", null, t(`screen.${title}`)),
    paragraphs.map((key) => h("p", null, t(`screen.${key}`))),
  );

function pressKey(event) {
  const typing = event.target.matches("input, select");
  if (typing || openSheets() > 0 || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const name = line.view?.controls.find((each) => KEYS[each] === event.key.toUpperCase());
  if (name) command(line.view, name);
}

addEventListener("keydown", pressKey);
addEventListener("hashchange", admit);
admit();
mount(page);
