// Sealed play, which the page loads only for a game that the phones deal among themselves.
// docs/sealed.md describes the protocol.

import { t } from "../shared/words.js";
import { MODP_2048 } from "./group.js";
import { SealedPhone } from "./phone.js";
import { update } from "./vault.js";

export const attach = (page) => new SealedPhone(page, { group: MODP_2048, update, t });
