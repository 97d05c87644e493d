import { h } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { dialog, h2, p, row } from "../lib/html.js";
import { Store, useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { action, mainAction } from "./controls.js";

/** @import { ComponentChildren } from "preact" */

/** @type {Store<{title: string, content: ComponentChildren} | null>} */
const shown = new Store(null);

/**
 * @param {string} title
 * @param {ComponentChildren[]} content
 */
export const openDialog = (title, ...content) => shown.set({ title, content });
export const closeDialog = () => shown.set(null);
export const closeButton = () => row(action(t("close"), closeDialog));

/**
 * Ask before something that cannot be taken back. The safe answer has the focus.
 * @param {string} question
 * @param {ComponentChildren} consequence
 * @param {string} yes
 * @param {() => unknown} onYes
 */
export function confirmFirst(question, consequence, yes, onYes) {
  const agree = () => {
    closeDialog();
    onYes();
  };
  const buttons = row(action(t("cancel"), closeDialog), mainAction(yes, agree));
  openDialog(question, p(null, consequence), buttons);
}

export function Dialogs() {
  const current = useStore(shown);
  return current && h(Dialog, { ...current, key: current.title });
}

/** @param {{title: string, content: ComponentChildren}} props */
function Dialog({ title, content }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => {
    const opened = element.current;
    opened?.showModal();
    // The browser restores the focus only if the dialog is closed before it is removed.
    return () => opened?.close();
  }, []);
  return dialog(
    { ref: element, "aria-labelledby": id, onCancel: closeDialog },
    h2({ id }, title),
    content,
  );
}
