// Letting other devices in, and a link for them: to copy, and as a QR code.

import { h } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { useAnswerTo } from "../lib/hooks.js";
import { input, note, p, path, row, stack, svg } from "../lib/html.js";
import { session, sharedLink, syncSharing } from "../lib/session.js";
import { useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { action, mainAction } from "./controls.js";
import { closeButton, closeDialog, openDialog } from "./dialog.js";
import { attempt, notice } from "./notices.js";

const QUIET_ZONE = 4;
const NETWORK_CHECK_MS = 3000;

/**
 * If sharing is off, offer to turn it on. Resolves to whether other devices can now join.
 * @returns {Promise<boolean>}
 */
export async function askToShare() {
  const maySwitch = await attempt(syncSharing());
  if (session.value.shared || maySwitch === undefined) return maySwitch !== undefined;
  return new Promise((answer) =>
    openDialog(t("share.question"), h(SharingQuestion, { maySwitch, answer })),
  );
}

/** @param {{maySwitch: boolean, answer: (shared: boolean) => void}} props */
function SharingQuestion({ maySwitch, answer }) {
  // The dialog can also be closed by Escape, or by leaving the screen.
  useLayoutEffect(() => () => answer(session.value.shared), [answer]);
  if (!maySwitch) return stack(p(null, t("share.fixed")), closeButton());
  const agree = () => switchSharing(true).then(closeDialog);
  return stack(
    p(null, t("share.exposes")),
    note(t("share.lasts")),
    row(action(t("cancel"), closeDialog), mainAction(t("share.start"), agree)),
  );
}

/** Says whether other devices can join, and lets the person at the server change that. */
export function SharingSwitch() {
  const { shared, address } = useStore(session);
  const [maySwitch, setMaySwitch] = useState(/** @type {boolean | undefined} */ (undefined));
  const noNetwork = shared && !address;
  useEffect(() => {
    let timer = 0;
    let shown = true;
    async function check() {
      setMaySwitch(await syncSharing().catch(() => undefined));
      if (shown && noNetwork) timer = setTimeout(check, NETWORK_CHECK_MS);
    }
    check();
    return () => {
      shown = false;
      clearTimeout(timer);
    };
  }, [noNetwork]);

  if (maySwitch === undefined) return null;
  if (!maySwitch) return shared ? null : note(t("share.fixed"));
  const whileOn = address ? t("share.is_on", { address }) : t("share.no_network");
  return stack(
    p({ class: "note", role: "status" }, shared ? whileOn : t("share.is_off")),
    !shared && note(t("share.exposes")),
    action(t(shared ? "share.stop" : "share.start"), () => switchSharing(!shared)),
  );
}

/** @param {boolean} on */
const switchSharing = (on) => syncSharing(on).catch(() => notice.set(t("share.failed")));

/**
 * A link to a table or a study. While other devices could not open it, the sharing switch says why.
 * @param {{route: string, name: string, about?: string}} props
 */
export function GameLink({ route, name, about }) {
  const { shared, address } = useStore(session);
  return stack(
    shared && address ? note(about) : h(SharingSwitch, null),
    h(ShareLink, { link: sharedLink(route), name }),
  );
}

/** @param {{link: string, name: string, qr?: boolean}} props */
export function ShareLink({ link, name, qr = true }) {
  const rows = useAnswerTo(qr ? { link } : null, (question, signal) =>
    attempt(call("/page/qr", question, { signal })),
  );
  const [copied, setCopied] = useState(false);
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));

  async function copy() {
    box.current?.select();
    // A home network has no HTTPS, and without it browsers offer no Clipboard API.
    if (navigator.clipboard) await navigator.clipboard.writeText(link).catch(() => {});
    else document.execCommand("copy");
    setCopied(true);
  }

  return stack(
    qr && qrCode(rows ?? []),
    row(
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
