import { h } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { seatMark } from "../club/member-mark.js";
import { sanctionNote } from "../club/moderation/sanctions.js";
import { div, form, note, p, section, span, strong } from "../lib/html.js";
import { deliver, outbox } from "../lib/outbox.js";
import { rememberedInTab, useStore } from "../lib/store.js";
import { penStyle } from "../lib/theme.js";
import { t } from "../lib/words.js";
import { isolated, nameOrColour } from "../play/players.js";
import { action, once, submitButton, textInput } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { useLive } from "./live.js";
import { tableOf } from "./table.js";

/** @import { Table } from "./table.js" */

const IN_VIEW = 0.9;

/** The id of the game before it, by the id of this tab's latest rematch. */
export const earlierGames = rememberedInTab(
  "rematches",
  /** @type {Record<string, string>} */ ({}),
);

/**
 * Until a rematch starts, the others are still at the last table, so its chat goes on here.
 * @param {{id: string}} props
 */
export function EarlierChat({ id }) {
  const live = useLive(id);
  return live.view && h(Chat, { table: tableOf(live, live.view) });
}

/** @param {{table: Table}} props */
export function Chat({ table }) {
  const [text, setText] = useState("");
  const log = useRef(/** @type {HTMLDivElement | null} */ (null));
  const path = `/api/games/${table.view.id}/actions`;
  const unsent = useStore(outbox).filter((entry) => entry.path === path);
  // biome-ignore lint/correctness/useExhaustiveDependencies: new lines are the reason to scroll.
  useLayoutEffect(
    () => log.current?.scrollTo({ top: log.current.scrollHeight }),
    [table.chat, unsent.length],
  );

  // A moderator may have removed that line since, or renamed its speaker.
  const unreadNumber = useUnread(log, table.newLine)?.number;
  const unread = table.chat.find((line) => line.number === unreadNumber);

  async function send() {
    if (!text.trim()) return;
    setText("");
    const body = { action: "chat", text: text.replaceAll("\t", " ") };
    if (!(await attempt(deliver(path, body)))) setText(text);
  }

  /** @param {ChatLine} line */
  function speaker({ seat, name: written, left, visitor }) {
    const name = isolated(written);
    const mark = seatMark({ visitor, name: written });
    if (seat === null) {
      return strong(null, mark, name ? t("chat.spectator_named", { name }) : t("chat.spectator"));
    }
    if (left) return strong(null, mark, t("chat.former", { name: nameOrColour(name, seat) }));
    return strong({ style: penStyle(seat) }, seatMark(table.view.seats[seat]), table.names[seat]);
  }

  /** @param {ChatLine} line */
  const lineContent = (line) => [speaker(line), " ", span(null, isolated(line.text))];
  const lines = [
    ...table.chat.map((line) => p(null, lineContent(line))),
    ...unsent.map(({ body }) => note(t("chat.unsent", { text: isolated(body.text) }))),
  ];
  const reveal = () => log.current?.scrollIntoView({ block: "center" });
  const toSpectators = !table.mine.length && !table.view.over;
  return section(
    { class: "stack chat", "aria-label": t("chat.title") },
    unread && action(lineContent(unread), reveal, { class: "unread", title: t("chat.new") }),
    div(
      { ref: log, role: "log", tabIndex: 0, "aria-label": t("chat.title"), hidden: !lines.length },
      lines,
    ),
    sanctionNote() ??
      form(
        { class: "row", onSubmit: once(() => void send()) },
        textInput(text, setText, {
          maxLength: 500,
          placeholder: t(toSpectators ? "chat.to_spectators" : "chat.message"),
          "aria-label": t("chat.message"),
        }),
        submitButton(t("chat.send")),
      ),
  );
}

/**
 * The newest line, until the log has been in view. On a phone the log is below the fold.
 * @param {{current: HTMLElement | null}} log
 * @param {ChatLine | undefined} newLine
 */
function useUnread(log, newLine) {
  const [unread, setUnread] = useState(/** @type {ChatLine | null} */ (null));
  useEffect(() => {
    if (!newLine || !log.current) return;
    const observer = new IntersectionObserver(
      (entries) => {
        const seen = entries.some((entry) => entry.intersectionRatio >= IN_VIEW);
        if (seen) observer.disconnect();
        setUnread(seen ? null : newLine);
      },
      { threshold: IN_VIEW },
    );
    observer.observe(log.current);
    return () => observer.disconnect();
  }, [log, newLine]);
  return unread;
}
