// What to do when main.js cannot run. Old browsers read this file, so it keeps to old syntax.

// Of all that the page needs, import maps came last to Safari, and `toSorted` to the others.
const supported =
  "supports" in HTMLScriptElement && HTMLScriptElement.supports("importmap") && "toSorted" in [];

/**
 * Not in the catalogues, since a browser that needs it cannot run the modules that load them.
 * @type {Record<string, string>}
 */
const TOO_OLD = {
  en: "This browser is too old for Kropki. It needs Safari or iOS 16.4, Chrome or Edge 110, Firefox 115, or anything newer.",
  pl: "Ta przeglądarka jest za stara. Kropki wymagają co najmniej Safari lub iOS 16.4, Chrome lub Edge 110 albo Firefoksa 115.",
  ru: "Этот браузер слишком старый. Для Kropki нужен Safari или iOS 16.4, Chrome или Edge 110, Firefox 115 либо новее.",
  cs: "Tento prohlížeč je příliš starý. Kropki potřebuje Safari nebo iOS 16.4, Chrome nebo Edge 110, Firefox 115, případně novější.",
};

addEventListener("DOMContentLoaded", () => {
  if (supported) return;
  const languages = navigator.languages.map((tag) => tag.split("-")[0]);
  const message = document.createElement("p");
  message.className = "page error";
  message.textContent = TOO_OLD[languages.find((code) => code in TOO_OLD) || "en"];
  document.body.prepend(message);
});

// A browser never retries a module or a style sheet that failed to load, so reload the page.
addEventListener(
  "error",
  ({ target }) => {
    const needed = target instanceof Element && target.matches("script, [rel=stylesheet]");
    if (supported && needed) setTimeout(() => location.reload(), 2000);
  },
  true,
);
