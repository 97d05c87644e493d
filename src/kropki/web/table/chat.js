import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { button, div, form, input, p, section, strong } from "../lib/html.js";
import { penStyle } from "../lib/theme.js";
import { t } from "../lib/words.js";
import { isolated, nameOrColour } from "../play/players.js";
import { action, once } from "../ui/controls.js";

/** @import { Table } from "./table.js" */

const IN_VIEW = 0.9;

/** @param {{table: Table}} props */
export function Chat({ table }) {
  const [text, setText] = useState("");
  const log = useRef(/** @type {HTMLDivElement | null} */ (null));
  // biome-ignore lint/correctness/useExhaustiveDependencies: new lines are the reason to scroll.
  useLayoutEffect(() => log.current?.scrollTo({ top: log.current.scrollHeight }), [table.chat]);

  const unread = useUnread(log, table.newLine);

  async function send() {
    if (!text.trim()) return;
    setText("");
    if (!(await table.act("chat", { text: text.replaceAll("\t", " ") }))) setText(text);
  }

  /** @param {ChatLine} line */
  function speaker({ seat, name: written, left }) {
    const name = isolated(written);
    if (seat === null) {
      return strong(null, name ? t("chat.spectator_named", { name }) : t("chat.spectator"));
    }
    if (left) return strong(null, t("chat.former", { name: nameOrColour(name, seat) }));
    return strong({ style: penStyle(seat) }, table.names[seat]);
  }

  /** @param {ChatLine} line */
  const lineContent = (line) => [speaker(line), " ", isolated(line.text)];
  const lines = table.chat.map((line) => p(null, lineContent(line)));
  const reveal = () => log.current?.scrollIntoView({ block: "center" });
  const toSpectators = !table.mine.length && !table.view.over;
  return section(
    { class: "stack chat", "aria-label": t("chat.title") },
    unread && action(lineContent(unread), reveal, { class: "unread", title: t("chat.new") }),
    div(
      { ref: log, role: "log", tabIndex: 0, "aria-label": t("chat.title"), hidden: !lines.length },
      lines,
    ),
    form(
      { class: "row", onSubmit: once(() => void send()) },
      input({
        type: "text",
        value: text,
        maxLength: 500,
        placeholder: t(toSpectators ? "chat.to_spectators" : "chat.message"),
        "aria-label": t("chat.message"),
        onInput: (event) => setText(event.currentTarget.value),
      }),
      button({ type: "submit" }, t("chat.send")),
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
