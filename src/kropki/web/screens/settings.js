// One's name, the language, look and sound of the page, and moving to another device.

import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { notificationSwitch } from "../club/inbox/notifying.js";
import { call } from "../lib/api.js";
import { useRequest, useTitle } from "../lib/hooks.js";
import { standalone } from "../lib/host.js";
import { a, card, div, form, h1, h2, note, p, section } from "../lib/html.js";
import { replaceRoute } from "../lib/router.js";
import { atClub, rename, session, sharedLink, startSession } from "../lib/session.js";
import { muted } from "../lib/sounds.js";
import { canRemember, rememberedInTab, useStore } from "../lib/store.js";
import { chosenTheme } from "../lib/theme.js";
import { chosenLanguage, LANGUAGES, t } from "../lib/words.js";
import { named } from "../new-game/summary.js";
import {
  action,
  checkbox,
  field,
  mainAction,
  menu,
  nameField,
  once,
  submitButton,
} from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { ShareLink, SharingSwitch } from "../ui/share.js";
import { Backup } from "./backup.js";
import { OwnRating } from "./club.js";
import { WebAppSettings } from "./web-app.js";

/** A change of language reloads the page. This brings back the focus, and a name not yet saved. */
const beforeReload = rememberedInTab("settings", /** @type {{name: string} | null} */ (null));

export function Settings() {
  useTitle(t("nav.settings"));
  const { me, shared } = useStore(session);
  const [name, setName] = useState(beforeReload.value?.name ?? me.name);
  const [saved, setSaved] = useState("");
  useEffect(() => {
    if (beforeReload.value) document.getElementById("language")?.focus();
    beforeReload.set(null);
  }, []);
  // An imported backup may bring a name.
  useEffect(() => setName((typed) => typed || me.name), [me.name]);

  /** @param {string} code */
  function setLanguage(code) {
    beforeReload.set({ name });
    chosenLanguage.set(code);
  }

  const saveName = () => attempt(rename(name.trim()).then(() => setSaved(name)));
  const themes = named("theme", ["auto", "light", "dark"]);
  const languages = Object.entries({ auto: t("language.auto"), ...LANGUAGES });
  return div(
    { class: "page narrow" },
    h1(null, t("nav.settings")),
    !me.member &&
      form(
        { class: "card stack", onSubmit: once(saveName) },
        nameField(name, setName),
        submitButton(t("settings.rename")),
        p({ class: "note", role: "status" }, saved && saved === name && t("settings.renamed")),
        shared && h(OwnRating, null),
      ),
    card(
      canRemember()
        ? field(
            t("language"),
            menu(chosenLanguage.value, languages, setLanguage, { id: "language" }),
          )
        : note(t("language.not_stored")),
      field(
        t("theme"),
        menu(useStore(chosenTheme), themes, (theme) => chosenTheme.set(theme)),
      ),
      checkbox(t("settings.sounds"), !useStore(muted), (on) => muted.set(!on)),
      atClub() && notificationSwitch(),
    ),
    h(Backup, null),
    standalone ? h(WebAppSettings, { app: standalone }) : h(OtherDevices, null),
  );
}

function OtherDevices() {
  const { address, me } = useStore(session);
  const [secret, setSecret] = useState("");
  const link = sharedLink(`device/${secret}`);
  const makeLink = () =>
    attempt(call("/page/device-link", {}).then((made) => setSecret(made.link)));
  return [
    div({ class: "card" }, h(SharingSwitch, null)),
    // A member signs in there instead.
    !me.member &&
      section(
        { class: "card stack" },
        h2(null, t("device.title")),
        note(t("device.about")),
        secret && h(ShareLink, { link, name: t("device.link"), qr: Boolean(address), key: link }),
        action(t("device.make"), makeLink),
      ),
  ];
}

/**
 * Where the private link leads. It asks first, since anyone could have sent it.
 * @param {{link: string}} props
 */
export function TakeIdentity({ link }) {
  useTitle(t("device.title"));
  const games = useRequest("/api/games").data;
  async function take() {
    await call("/page/identity", { link });
    await startSession();
    replaceRoute("games");
  }
  return div(
    { class: "page narrow" },
    h1(null, t("device.question")),
    p(null, t("device.effect")),
    games?.length > 0 && p({ class: "error" }, t("device.loses")),
    mainAction(t("device.take"), () => attempt(take())),
    a({ href: "#/" }, t("cancel")),
  );
}
