import { useEffect } from "preact/hooks";
import { useNow } from "../lib/hooks.js";
import { classes, span } from "../lib/html.js";
import { sound } from "../lib/sounds.js";
import { duration, t } from "../lib/words.js";
import { announce } from "../ui/notices.js";

/** @import { Table } from "./table.js" */

const LOW_SECONDS = 10;

/** @param {TimeControl} clock */
export function clockText({ kind, seconds, increment = 0, delay = 0 }) {
  const time = duration(seconds);
  if (kind === "per-move") return t("clock.per_move", { time });
  if (delay) return t("clock.with_delay", { time, delay: duration(delay) });
  return increment ? `${time} + ${duration(increment)}` : time;
}

/** @param {{table: Table, seat: number}} props */
export function Clock({ table, seat }) {
  const { view } = table;
  const ticking = view.ticking && view.turn === seat;
  // The server stops its clocks while it is down, so a disconnected page cannot tell the time.
  const lost = table.connection === "lost";
  const running = ticking && !lost;
  const latest = useNow(running);
  const now = lost ? table.lostAt : latest;
  // Taking off a whole round trip, and rounding down, never shows more than is left.
  const spent = ticking ? (now - table.receivedAt + table.lagMs) / 1000 : 0;
  const delay = ticking ? view.delay_left - spent : 0;
  const left = Math.max((view.time_left?.[seat] ?? 0) + Math.min(delay, 0), 0);
  const untilFlag = left + Math.max(delay, 0);
  const low = running && untilFlag < Math.min(LOW_SECONDS, (view.clock?.seconds ?? 0) / 2);
  const warns = low && table.myTurn;
  useEffect(() => {
    if (!warns) return;
    announce(t("clock.low"));
    sound("alert");
  }, [warns]);
  return span(
    {
      class: classes("clock", running && "running", low && "low", ticking && lost && "unknown"),
      role: "timer",
    },
    formatTime(left),
    delay > 0 && ` +${Math.floor(delay)}`,
  );
}

/** @param {number} left */
function formatTime(left) {
  const [hours, minutes, seconds] = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
  /** @param {number} value */
  const padded = (value) => `${value}`.padStart(2, "0");
  if (hours >= 24) return t("clock.long", { days: Math.floor(hours / 24), hours: hours % 24 });
  return hours ? `${hours}:${padded(minutes)}:${padded(seconds)}` : `${minutes}:${padded(seconds)}`;
}
