import { remove } from "../../lib/api.js";
import { useRequest } from "../../lib/hooks.js";
import { card, div, h2, li, note, strong, ul } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { dates, REFRESH_MS } from "../../screens/game-list.js";
import { action, errorLine } from "../../ui/controls.js";
import { attempt } from "../../ui/notices.js";

/** @typedef {{id: string, created: number, agent: string, current: boolean}} Session */

// Each names those after it too, so the first that fits is the right one.
const BROWSERS = ["Edg", "Firefox", "Chrome", "Safari"];
const SYSTEMS = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"];

/** @param {string} agent */
function deviceName(agent) {
  const found = [BROWSERS, SYSTEMS].flatMap((names) => names.find((n) => agent.includes(n)) ?? []);
  return found.join(", ").replace("Edg", "Edge") || agent.slice(0, 40) || "?";
}

export function Sessions() {
  const { data, error, reload } = useRequest("/api/sessions", REFRESH_MS);
  /** @param {Session} session */
  const line = ({ id, created, agent, current }) =>
    li(
      { key: id },
      div(null, strong(null, deviceName(agent)), note(dates.format(created * 1000))),
      current
        ? note(t("account.sessions.current"))
        : action(t("account.sessions.end"), () =>
            attempt(remove(`/api/sessions/${id}`)).then(reload),
          ),
    );
  return card(
    h2(null, t("account.sessions")),
    errorLine(error),
    data && ul({ class: "stack sessions" }, data.map(line)),
  );
}
