// The page's frame, and which screen each address shows.

import { Fragment, h, render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Recover } from "./club/account/entering.js";
import { AccountScreen } from "./club/account/screen.js";
import { ChallengeScreen } from "./club/inbox/challenge.js";
import { InboxScreen } from "./club/inbox/screen.js";
import { BanNotice } from "./club/moderation/sanctions.js";
import { ModerationScreen } from "./club/moderation/screen.js";
import { NewTournament } from "./club/tournaments/form.js";
import { TournamentList } from "./club/tournaments/list.js";
import { TournamentScreen } from "./club/tournaments/screen.js";
import { CollectionScreen } from "./collection/screen.js";
import { LessonScreen } from "./learn/lesson.js";
import { MistakeScreen } from "./learn/mistake.js";
import { Learn } from "./learn/overview.js";
import { PuzzleScreen } from "./learn/puzzle.js";
import { explain } from "./lib/api.js";
import { standalone } from "./lib/host.js";
import { main } from "./lib/html.js";
import { resendStored } from "./lib/outbox.js";
import { route } from "./lib/router.js";
import { atClub, followIdentity, session, startSession } from "./lib/session.js";
import { useStore } from "./lib/store.js";
import { language, t } from "./lib/words.js";
import { Lobby, PlayerPage } from "./screens/club.js";
import { Header } from "./screens/header.js";
import { Home } from "./screens/home.js";
import { Message } from "./screens/message.js";
import { MyGames } from "./screens/my-games.js";
import { Rules } from "./screens/rules.js";
import { Settings, TakeIdentity } from "./screens/settings.js";
import { StudyAddress } from "./study/kept/address.js";
import { startKeeping } from "./study/kept/keeping.js";
import { StudyList } from "./study/kept/list.js";
import { acceptDropsAndPastes, HandedOver } from "./study/opening.js";
import { TableScreen } from "./table/screen.js";
import { closeDialog, Dialogs } from "./ui/dialog.js";
import { guardAgainstDoubleClicks } from "./ui/double-clicks.js";
import { attempt, clearNotices, Notices, notice } from "./ui/notices.js";

const RETRY_MS = 2000;

/**
 * By the first part of the address.
 * @type {Record<string, (id: string, detail: string) => import("preact").ComponentChild>}
 */
const SCREENS = {
  "": () => h(Home, null),
  game: (id, invitation) => h(TableScreen, { key: id, id: id || "-", invitation }),
  games: () => h(MyGames, null),
  learn: () => h(Learn, null),
  rules: () => h(Rules, null),
  lesson: (id) => h(LessonScreen, { id }),
  puzzle: (id) => h(PuzzleScreen, { id }),
  mistake: (review, depth) => h(MistakeScreen, { key: review + depth, review, depth }),
  studies: () => h(StudyList, null),
  study: () => h(StudyAddress, null),
  open: (name) => h(HandedOver, { name }),
  collection: () => h(CollectionScreen, null),
  lobby: () => h(Lobby, null),
  tournaments: (id) => h(id === "new" ? NewTournament : TournamentList, null),
  tournament: (id) => h(TournamentScreen, { key: id, id }),
  player: (id) => h(PlayerPage, { key: id, id }),
  challenge: (id) => h(ChallengeScreen, { key: id, id }),
  inbox: () => (atClub() ? h(InboxScreen, null) : h(Message, { text: t("no_page") })),
  settings: () => h(Settings, null),
  device: (link) => h(TakeIdentity, { link }),
  account: (part) => (atClub() ? h(AccountScreen, { part }) : h(Message, { text: t("no_page") })),
  moderation: () =>
    session.value.me.moderator ? h(ModerationScreen, null) : h(Message, { text: t("no_page") }),
  reset: (code) => h(Recover, { code }),
};

const NEED_SERVER = [
  "lobby",
  "player",
  "challenge",
  "tournaments",
  "tournament",
  "device",
  "reset",
];

/** @param {string[]} parts */
function screenFor([name, id = "", detail = ""]) {
  if (standalone && NEED_SERVER.includes(name)) return h(Message, { text: t("app.no_server") });
  return Object.hasOwn(SCREENS, name)
    ? SCREENS[name](id, detail)
    : h(Message, { text: t("no_page") });
}

function App() {
  const parts = useStore(route);
  const current = useStore(session);
  useEffect(() => void (current.signed_out && notice.set(t("account.signed_out"))), [current]);
  const content = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(
    () =>
      route.subscribe(() => {
        closeDialog();
        clearNotices();
        scrollTo({ top: 0 });
        content.current?.focus({ preventScroll: true });
      }),
    [],
  );
  return [
    h(Header, null),
    main(
      { ref: content, tabIndex: -1 },
      h(BanNotice, null),
      h(Fragment, { key: current.me.id }, screenFor(parts)),
      h(Notices, null),
      h(Dialogs, null),
    ),
  ];
}

async function start() {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  // Notices come first, to show a failure of the very first request.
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
  followIdentity();
  resendStored(attempt);
  startKeeping();
  render(h(App, null), root);
}

document.documentElement.lang = language;
start();
