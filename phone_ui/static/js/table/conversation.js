// @ts-check
// The screen lights up while the narrator is spoken to, and shows what it understood and what can be said.

import { h } from "../shared/dom.js";
import { t } from "../shared/words.js";

/**
 * @param {{
 *   stage: string,
 *   sound: {understood: string | null},
 *   conversation: {awaiting: boolean, lit: boolean, reply: string | null, suggestions: string[]},
 * }} view
 */
export function conversation({ stage, sound, conversation: { awaiting, lit, reply, suggestions } }) {
  const heard = sound.understood && t("screen.ears.heard", { words: sound.understood });
  const parts = [
    lit && h("h2", null, awaiting ? t("screen.ears.awaiting") : heard),
    // A game has its captions.
    stage === "lobby" && suggestions.length === 0 && reply && h("p", null, reply),
    suggestions.length > 0 &&
      h(
        "ul",
        { "aria-label": t("guide.say") },
        suggestions.map((say) => h("li", null, t("guide.quoted", { say }))),
      ),
  ].filter(Boolean);
  return h(".conversation", { key: "conversation", "data-lit": lit }, parts.length > 0 && h(".plate", null, parts));
}
