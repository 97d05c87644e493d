// A link for another device: to copy, and as a QR code.

import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { div, input, p, path, svg } from "../lib/html.js";
import { t } from "../lib/words.js";
import { action } from "./controls.js";
import { closeButton, openDialog } from "./dialog.js";
import { attempt } from "./notices.js";

const QUIET_ZONE = 4;

export function explainSharing() {
  openDialog(t("home.invite"), p(null, t("share.off")), closeButton());
}

/** @param {{link: string, name: string, qr?: boolean}} props */
export function ShareLink({ link, name, qr = true }) {
  const [rows, setRows] = useState(/** @type {string[]} */ ([]));
  const [copied, setCopied] = useState(false);
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  useEffect(() => {
    if (qr) attempt(call("/page/qr", { link }).then(setRows));
  }, [link, qr]);

  async function copy() {
    box.current?.select();
    // A home network has no HTTPS, and without it browsers offer only the old way.
    if (navigator.clipboard) await navigator.clipboard.writeText(link).catch(() => {});
    else document.execCommand("copy");
    setCopied(true);
  }

  return div(
    { class: "share" },
    qr && qrCode(rows),
    div(
      { class: "row" },
      input({ ref: box, type: "text", readOnly: true, value: link, "aria-label": name }),
      action(t(copied ? "share.copied" : "share.copy"), copy),
    ),
  );
}

/** @param {string[]} rows */
function qrCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) =>
    [...row].map((digit, x) => (digit === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    { class: "qr", viewBox, role: "img", "aria-label": t("share.qr") },
    path({ d: squares.join("") }),
  );
}
