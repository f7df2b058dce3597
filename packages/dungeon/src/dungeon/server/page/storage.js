// JSON in the browser's storage, which may be full or switched off.

function store(name) {
  return {
    get(key) {
      try {
        return JSON.parse(window[name].getItem(key));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[name].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const forTab = store("sessionStorage");
export const forBrowser = store("localStorage");
