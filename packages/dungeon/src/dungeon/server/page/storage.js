// JSON in the browser's storage, which may be full or switched off.

function orElse(fallback, use) {
  try {
    return use();
  } catch {
    return fallback;
  }
}

// `set` returns whether there was room.
function store(name) {
  return {
    get: (key) => orElse(null, () => JSON.parse(window[name].getItem(key))),
    set: (key, value) => orElse(false, () => window[name].setItem(key, JSON.stringify(value))) !== false,
    remove: (key) => orElse(null, () => window[name].removeItem(key)),
    keys: () => orElse([], () => Object.keys(window[name])),
  };
}

export const forTab = store("sessionStorage");
export const forBrowser = store("localStorage");
