// Answering a rival who has asked for a rematch.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { session } from "../lib/session.js";
import { t } from "../lib/words.js";
import { action, mainAction } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { useLive } from "./live.js";

const SECOND_LOOK_MS = 1000;

/** @typedef {{id: string, onAsk: () => unknown}} Props */

/**
 * A rematch is named a moment before its table is made, so one that is not found is sought again.
 * @param {Props} props
 */
export function RematchButtons(props) {
  const [look, setLook] = useState(1);
  return h(Buttons, { ...props, key: look, onMissing: () => setLook(2) });
}

/**
 * The button joins the table `id` for as long as that has a seat for me, and then asks anew.
 * @param {Props & {onMissing: () => void}} props
 */
function Buttons({ id, onAsk, onMissing }) {
  const { view, refusal } = useLive(id);
  useEffect(() => {
    if (!refusal) return;
    const timer = setTimeout(onMissing, SECOND_LOOK_MS);
    return () => clearTimeout(timer);
  }, [refusal, onMissing]);
  const me = session.value.me.id;
  const seated = view?.seats.some((seat) => seat.visitor === me);
  const invited = view?.status === "open" && view.kept_for.includes(me) && !seated;
  const joins = invited || (seated && (view?.status === "open" || view?.status === "live"));
  const decline = () => attempt(call(`/api/games/${id}/actions`, { action: "leave" }));
  return [
    mainAction(t(joins ? "ending.join_rematch" : "ending.rematch"), onAsk),
    invited && action(t("offer.decline"), decline),
  ];
}
