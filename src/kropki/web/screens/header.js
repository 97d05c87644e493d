import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { InboxLink } from "../club/inbox/screen.js";
import { pendingRequests } from "../lib/api.js";
import { standalone } from "../lib/host.js";
import { a, classes, div, header, nav } from "../lib/html.js";
import { route } from "../lib/router.js";
import { atClub, session } from "../lib/session.js";
import { useStore } from "../lib/store.js";
import { t } from "../lib/words.js";
import { action } from "../ui/controls.js";
import { LoadingProgress } from "./web-app.js";

/** On a narrow screen the links fold into a menu. */
export function Header() {
  const [screen] = useStore(route);
  const { me, shared } = useStore(session);
  const busy = useStore(pendingRequests) > 0;
  const [open, setOpen] = useState(false);
  useEffect(() => {
    if (!open) return;
    const close = () => setOpen(false);
    addEventListener("click", close);
    return () => removeEventListener("click", close);
  }, [open]);
  /** @type {(path: string, text: string) => any} */
  const link = (path, text) =>
    a({ href: `#/${path}`, "aria-current": screen === path ? "page" : undefined }, text);
  return header(
    { class: classes(busy && "busy") },
    a({ class: "brand", href: "#/" }, "Kropki"),
    standalone && h(LoadingProgress, { app: standalone }),
    !standalone && h(InboxLink, null),
    nav(
      null,
      action(t("nav.menu"), () => setOpen(!open), { class: "menu", "aria-expanded": open }),
      div(
        { class: "links" },
        link("", t("nav.new")),
        link("games", t("nav.games")),
        (shared || atClub()) && link("lobby", t("nav.lobby")),
        atClub() && link("tournaments", t("nav.tournaments")),
        link("learn", t("nav.learn")),
        link("studies", t("nav.study")),
        me.moderator && link("moderation", t("nav.moderation")),
        link("settings", t("nav.settings")),
        atClub() && link("account", t(me.member ? "nav.account" : "account.sign_in")),
      ),
    ),
  );
}
