// The page's frame, and which screen each address shows.

import { Fragment, h, render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { LessonScreen } from "./learn/lesson.js";
import { MistakeScreen } from "./learn/mistake.js";
import { Learn } from "./learn/overview.js";
import { PuzzleScreen } from "./learn/puzzle.js";
import { explain } from "./lib/api.js";
import { main } from "./lib/html.js";
import { resendStored } from "./lib/outbox.js";
import { route } from "./lib/router.js";
import { startSession } from "./lib/session.js";
import { useStore } from "./lib/store.js";
import { language, t } from "./lib/words.js";
import { Lobby, PlayerPage } from "./screens/club.js";
import { Header } from "./screens/header.js";
import { Home } from "./screens/home.js";
import { Message } from "./screens/message.js";
import { MyGames } from "./screens/my-games.js";
import { Rules } from "./screens/rules.js";
import { Settings, TakeIdentity } from "./screens/settings.js";
import { acceptDropsAndPastes } from "./study/opening.js";
import { StudyScreen } from "./study/screen.js";
import { TableScreen } from "./table/screen.js";
import { closeDialog, Dialogs } from "./ui/dialog.js";
import { guardAgainstDoubleClicks } from "./ui/double-clicks.js";
import { attempt, Notices, notice } from "./ui/notices.js";

const RETRY_MS = 2000;

/** @param {string[]} parts */
function screenFor([name, id = "", detail = ""]) {
  switch (name) {
    case "":
      return h(Home, null);
    case "game":
      return h(TableScreen, { key: id, id: encodeURIComponent(id) || "-", invitation: detail });
    case "games":
      return h(MyGames, null);
    case "learn":
      return h(Learn, null);
    case "rules":
      return h(Rules, null);
    case "lesson":
      return h(LessonScreen, { id });
    case "puzzle":
      return h(PuzzleScreen, { id });
    case "mistake":
      return h(MistakeScreen, { key: id + detail, review: id, depth: detail });
    case "study":
      return h(StudyScreen, null);
    case "lobby":
      return h(Lobby, null);
    case "player":
      return h(PlayerPage, { key: id, id });
    case "settings":
      return h(Settings, null);
    case "device":
      return h(TakeIdentity, { link: id });
    default:
      return h(Message, { text: t("no_page") });
  }
}

function App() {
  const parts = useStore(route);
  const content = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(
    () =>
      route.subscribe(() => {
        closeDialog();
        notice.set("");
        scrollTo({ top: 0 });
        content.current?.focus({ preventScroll: true });
      }),
    [],
  );
  return h(
    Fragment,
    null,
    h(Header, null),
    main({ ref: content, tabIndex: -1 }, screenFor(parts), h(Notices, null), h(Dialogs, null)),
  );
}

async function start() {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  // The first request may itself be lost, and that must be said.
  render(main(null, h(Notices, null)), root);
  try {
    await startSession();
  } catch (error) {
    render(main(null, h(Message, { text: explain(error) })), root);
    setTimeout(start, RETRY_MS);
    return;
  }
  acceptDropsAndPastes();
  guardAgainstDoubleClicks();
  resendStored(attempt);
  render(h(App, null), root);
}

document.documentElement.lang = language;
start();
