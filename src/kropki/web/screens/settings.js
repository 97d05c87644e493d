// One's name, the language, look and sound of the page, and moving to another device.

import { h } from "preact";
import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { useAnswer, useTitle } from "../lib/hooks.js";
import { a, button, div, form, h1, h2, p, section } from "../lib/html.js";
import { replaceRoute } from "../lib/router.js";
import { rename, session, sharedLink, startSession } from "../lib/session.js";
import { muted } from "../lib/sounds.js";
import { useStore } from "../lib/store.js";
import { chosenTheme } from "../lib/theme.js";
import { chosenLanguage, LANGUAGES, t } from "../lib/words.js";
import { action, checkbox, field, mainAction, menu, nameInput } from "../ui/controls.js";
import { attempt } from "../ui/notices.js";
import { ShareLink } from "../ui/share.js";

export function Settings() {
  useTitle(t("nav.settings"));
  const { me, shared } = useStore(session);
  const [name, setName] = useState(me.name);
  const [link, setLink] = useState("");

  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    attempt(rename(name));
  }

  const makeLink = () =>
    attempt(
      call("/page/device-link", {}).then((made) => setLink(sharedLink(`device/${made.link}`))),
    );
  /** @type {["auto" | "light" | "dark", string][]} */
  const themes = [
    ["auto", t("theme.auto")],
    ["light", t("theme.light")],
    ["dark", t("theme.dark")],
  ];
  const languages = Object.entries({ auto: t("language.auto"), ...LANGUAGES });
  return div(
    { class: "page narrow" },
    h1(null, t("nav.settings")),
    form(
      { class: "card stack", onSubmit },
      field(t("your_name"), nameInput(name, setName)),
      button({ type: "submit", disabled: name === me.name }, t("settings.rename")),
      shared && a({ href: `#/player/${me.id}` }, t("settings.page")),
    ),
    div(
      { class: "card stack" },
      field(
        t("language"),
        menu(chosenLanguage.value, languages, (code) => chosenLanguage.set(code)),
      ),
      field(
        t("theme"),
        menu(useStore(chosenTheme), themes, (theme) => chosenTheme.set(theme)),
      ),
      checkbox(t("settings.sounds"), !useStore(muted), (on) => muted.set(!on)),
    ),
    section(
      { class: "card stack" },
      h2(null, t("device.title")),
      p({ class: "note" }, t("device.about")),
      link
        ? h(ShareLink, { link, name: t("device.link"), qr: shared })
        : action(t("device.make"), makeLink),
    ),
  );
}

/**
 * Where the private link leads. It asks first, since anyone could have sent it.
 * @param {{link: string}} props
 */
export function TakeIdentity({ link }) {
  useTitle(t("device.title"));
  const games = useAnswer("/api/games").data;
  async function take() {
    await call("/page/identity", { link });
    await startSession();
    replaceRoute("games");
  }
  return div(
    { class: "page narrow" },
    h1(null, t("device.question")),
    p(null, t("device.effect")),
    games?.length > 0 && p({ class: "fault" }, t("device.loses")),
    mainAction(t("device.take"), () => attempt(take())),
  );
}
