// Loaded before each test file: as little of a browser as the page's modules need to load.

import { register } from "node:module";

register("./resolve.js", import.meta.url);

/** As in a browser, the items are the object's own properties. */
class Storage {
  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }
  setItem(key, value) {
    this[key] = String(value);
  }
  removeItem(key) {
    delete this[key];
  }
}

const events = new EventTarget();
const globals = {
  window: globalThis,
  addEventListener: events.addEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  document: Object.assign(new EventTarget(), {
    documentElement: { dataset: {}, style: { setProperty() {} } },
  }),
  location: new URL("http://kropki.test/dots/"),
  navigator: { languages: ["en-GB"] },
  matchMedia: () => new EventTarget(),
  localStorage: new Storage(),
  sessionStorage: new Storage(),
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
}
