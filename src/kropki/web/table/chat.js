import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { button, div, form, input, p, section, strong } from "../lib/html.js";
import { penStyle } from "../lib/theme.js";
import { t } from "../lib/words.js";

/** @import { Table } from "./table.js" */

/** @param {{table: Table}} props */
export function Chat({ table }) {
  const [text, setText] = useState("");
  const log = useRef(/** @type {HTMLDivElement | null} */ (null));
  // biome-ignore lint/correctness/useExhaustiveDependencies: new lines are the reason to scroll.
  useLayoutEffect(() => log.current?.scrollTo({ top: log.current.scrollHeight }), [table.chat]);

  /** @param {Event} event */
  async function send(event) {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    if (!(await table.act("chat", { text: text.replaceAll("\t", " ") }))) setText(text);
  }

  const lines = table.chat.map(({ seat, name, text }) => {
    const who =
      seat === null
        ? strong(null, name ? t("chat.spectator_named", { name }) : t("chat.spectator"))
        : strong({ style: penStyle(seat) }, table.names[seat]);
    return p(null, who, " ", text);
  });
  const unheard = !table.mine.length && !table.view.over;
  return section(
    { class: "chat", "aria-label": t("chat.title") },
    div(
      { ref: log, role: "log", tabIndex: 0, "aria-label": t("chat.title"), hidden: !lines.length },
      lines,
    ),
    form(
      { class: "row", onSubmit: send },
      input({
        type: "text",
        value: text,
        maxLength: 500,
        placeholder: t(unheard ? "chat.to_spectators" : "chat.message"),
        "aria-label": t("chat.message"),
        onInput: (event) => setText(event.currentTarget.value),
      }),
      button({ type: "submit" }, t("chat.send")),
    ),
  );
}
