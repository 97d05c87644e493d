// What to do when main.js cannot run. Old browsers read this file, so it keeps to old syntax.

// The latest features that the page needs: import maps in Safari, and `toSorted` in the others.
const supported =
  "supports" in HTMLScriptElement && HTMLScriptElement.supports("importmap") && "toSorted" in [];

/** @param {string[]} languages */
async function sayTooOld(languages) {
  const response = await fetch(`/web/words/${languages[0].split("-")[0]}.json`);
  if (!response.ok) return sayTooOld(languages.slice(1));
  const message = document.createElement("p");
  message.className = "page fault";
  message.textContent = (await response.json())["browser.too_old"];
  document.body.prepend(message);
}

addEventListener("DOMContentLoaded", () => {
  if (!supported) sayTooOld(navigator.languages.concat("en"));
});

// A browser never asks again for a module or a style sheet that was lost on the way.
addEventListener(
  "error",
  ({ target }) => {
    const needed = target instanceof Element && target.matches("script, [rel=stylesheet]");
    if (supported && needed) setTimeout(() => location.reload(), 2000);
  },
  true,
);
