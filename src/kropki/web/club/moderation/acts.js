// A moderator's form. The server says which acts the subject is open to.

import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { call } from "../../lib/api.js";
import { useRequest } from "../../lib/hooks.js";
import { note, p } from "../../lib/html.js";
import { sharedLink } from "../../lib/session.js";
import { t } from "../../lib/words.js";
import { errorLine, field, menu } from "../../ui/controls.js";
import { ShareLink } from "../../ui/share.js";
import { Form, textField } from "../account/form.js";

const ACTS = "/page/moderation/acts";

export const reasonField = () =>
  textField(t("report.reason"), "reason", { required: false, maxLength: 200, autocomplete: "off" });

/** @param {{subject: Subject, onAct?: () => void}} props */
export function Acts({ subject, onAct }) {
  const { player, game, line, tournament } = subject;
  const ids = Object.entries({ player, game, line, tournament });
  const query = new URLSearchParams(ids.flatMap(([name, id]) => (id ? [[name, `${id}`]] : [])));
  const { data, error, reload } = useRequest(`${ACTS}?${query}`);
  const [chosen, setChosen] = useState("");
  const [done, setDone] = useState({ action: "", code: "" });
  const chooser = useRef(/** @type {HTMLSelectElement | null} */ (null));

  /** @param {object} values */
  async function send(values) {
    const about = {
      "remove-line": { game, line },
      void: { game },
      "rename-tournament": { tournament },
      "end-tournament": { tournament },
    }[chosen] ?? { player };
    const { code } = await call(ACTS, { action: chosen, ...about, ...values });
    // With nothing chosen, a second press cannot do another act that has taken this one's place.
    setChosen("");
    setDone({ action: chosen, code });
    chooser.current?.focus();
    reload();
    onAct?.();
  }

  /** @type {[string, string][]} */
  const choices = (data ?? []).map((/** @type {string} */ act) => [act, t(`act.${act}`)]);
  const naming = { maxLength: 60, autocomplete: "off", required: chosen !== "rename" };
  return [
    errorLine(error),
    data &&
      (choices.length
        ? field(
            t("moderation.act"),
            menu(chosen, [["", "—"], ...choices], setChosen, { ref: chooser }),
          )
        : note(t("moderation.nothing"))),
    chosen &&
      h(
        Form,
        { submit: t(`act.${chosen}`), send, key: chosen },
        note(t(`act.${chosen}.about`)),
        chosen.startsWith("rename") && textField(t("moderation.new_name"), "name", naming),
        reasonField(),
      ),
    p(
      { role: "status" },
      done.action && !chosen && t("moderation.done", { act: t(`act.${done.action}`) }),
    ),
    done.code &&
      h(ShareLink, {
        link: sharedLink(`reset/${done.code}`),
        name: t("act.reset-link"),
        qr: false,
      }),
  ];
}
