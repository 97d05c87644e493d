// What the study board's addresses show. `#/study` is whatever this tab has on the board,
// `#/study/ID` one of the host's studies, and `#/study/ID/KEY` a position in it.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { explain } from "../../lib/api.js";
import { a, div, row } from "../../lib/html.js";
import { renameRoute, replaceRoute, route } from "../../lib/router.js";
import { useStore } from "../../lib/store.js";
import { t } from "../../lib/words.js";
import { Message } from "../../screens/message.js";
import { action } from "../../ui/controls.js";
import { notice } from "../../ui/notices.js";
import { studied } from "../current.js";
import { StudyScreen } from "../screen.js";
import { goTo } from "../stepping.js";
import { catchUp, load, studyPath, wouldLoseWork } from "./keeping.js";
import { findPosition } from "./link.js";
import { idBeforeReload } from "./storage.js";

export function StudyAddress() {
  const [, id = "", detail = ""] = useStore(route);
  const study = useStore(studied);
  const onBoard = study?.saver.value.id;
  useEffect(() => {
    if (route.value[0] !== "study") return;
    if (!id && study === null) {
      const earlier = idBeforeReload();
      replaceRoute(earlier ? studyPath(earlier) : "studies");
    } else if (id ? id === onBoard && detail : onBoard) {
      if (study && id) goToLinked(study, detail);
      // Without its position, the address opens where one last was.
      renameRoute(studyPath(onBoard ?? ""));
    }
  });
  if (study === undefined) return null;
  if (id && id !== onBoard) return h(Fetching, { key: id, id });
  return study && h(StudyScreen, { study, key: study.id });
}

/**
 * @param {import("../current.js").Study} study
 * @param {string} key
 */
async function goToLinked({ saver }, key) {
  // The position may be newer than this tab's version of the study.
  if (!findPosition(saver.record, key)) await catchUp(saver);
  if (studied.value?.saver !== saver) return;
  const found = findPosition(saver.record, key);
  if (found) goTo(found.line, found.depth);
  else notice.set(t("study.link.gone"));
}

/** @param {{id: string}} props */
function Fetching({ id }) {
  const [agreed, setAgreed] = useState(() => !wouldLoseWork());
  const [error, setError] = useState("");
  // biome-ignore lint/correctness/useExhaustiveDependencies: another study has another key.
  useEffect(() => {
    if (!agreed) return;
    const request = new AbortController();
    load(id, request.signal).catch((error) => setError(explain(error)));
    return () => request.abort();
  }, [agreed]);
  if (error) {
    return h(Message, { text: error }, div(null, a({ href: "#/studies" }, t("studies.title"))));
  }
  if (agreed) return null;
  return h(
    Message,
    { text: t("open.unsaved.about") },
    row(
      a({ href: "#/study" }, t("open.back")),
      action(t("open.anyway"), () => setAgreed(true)),
    ),
  );
}
