// The mark beside a name that is an account's. No text that a guest can type looks like it.

import { h } from "preact";
import { useEffect } from "preact/hooks";
import { ask } from "../lib/host.js";
import { span } from "../lib/html.js";
import { atClub, session } from "../lib/session.js";
import { Store, useStore } from "../lib/store.js";
import { t } from "../lib/words.js";

const FRESH_MS = 60_000;
const MAX_ASKED = 500;

/** By visitor. A guest has no entry. */
const members = new Store(/** @type {Record<string, {name: string, bot: boolean}>} */ ({}));
/** @type {Map<string, number>} */
const askedAt = new Map();
/** @type {string[]} */
const wanted = [];

/** @param {string} visitor */
function lookUp(visitor) {
  if (Date.now() - (askedAt.get(visitor) ?? 0) < FRESH_MS) return;
  askedAt.set(visitor, Date.now());
  // One request serves all the names of a screen.
  if (wanted.push(visitor) === 1) setTimeout(askForWanted);
}

async function askForWanted() {
  while (wanted.length) {
    const ids = wanted.splice(0, MAX_ASKED);
    const reply = await ask("/page/members", { ids });
    if ("answer" in reply) {
      const others = Object.entries(members.value).filter(([id]) => !ids.includes(id));
      members.set({ ...Object.fromEntries(others), ...reply.answer });
    } else for (const id of ids) askedAt.delete(id);
  }
}

/**
 * For a visitor of whom only the id and the name shown are known, as on a seat.
 * @param {{visitor?: string | null, name: string}} holder
 */
export const seatMark = ({ visitor, name }) => visitor && h(SeatMark, { visitor, name });

/** @param {{visitor: string, name: string}} props */
function SeatMark({ visitor, name }) {
  const { me } = useStore(session);
  const known = useStore(members);
  useEffect(() => void (atClub() && visitor !== me.id && lookUp(visitor)));
  const account = visitor === me.id ? me.member && me : known[visitor];
  // A member may sit under another name, which is then not theirs alone.
  return account ? memberMark({ member: account.name === name, bot: account.bot }) : null;
}

/** @param {{member?: boolean, bot?: boolean}} profile */
export function memberMark({ member, bot }) {
  if (bot) return span({ class: "member-mark bot" }, t("mark.bot"));
  const label = t("mark.member");
  return member
    ? span({ class: "member-mark", role: "img", "aria-label": label, title: label })
    : null;
}
