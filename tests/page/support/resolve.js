// Node's counterpart of the page's import map. It also gives the page a fake host.

const WEB = new URL("../../../src/kropki/web/", import.meta.url).href;
const PREACT = { preact: `${WEB}vendor/preact.js`, "preact/hooks": `${WEB}vendor/hooks.js` };

/** A test imports the page's `lib/points.js` as "web/lib/points.js". */
export function resolve(specifier, _context, next) {
  if (specifier.startsWith("web/")) return next(WEB + specifier.slice("web/".length));
  if (specifier.endsWith("/host.js")) return next(new URL("fake-host.js", import.meta.url).href);
  return next(PREACT[specifier] ?? specifier);
}
