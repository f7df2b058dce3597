// A select whose options are wrapped in a datalist has no options in current browsers.
(() => {
  const unwrap = () => {
    for (const list of document.querySelectorAll("select datalist")) {
      list.replaceWith(...list.childNodes);
    }
  };
  new MutationObserver(unwrap).observe(document, { childList: true, subtree: true });
  unwrap();
})();
