// Runs before Streamlit's bundle, in any browser at all.

(function () {
  function tooOld() {
    document.documentElement.setAttribute("data-too-old", "");
  }

  try {
    // The bundle needs this flag, which cannot be supplied, and this method, which can.
    RegExp("", "v");
    var iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
    if (!iterators.toArray) {
      Object.defineProperty(iterators, "toArray", {
        configurable: true,
        writable: true,
        value: function () {
          return Array.from(this);
        },
      });
    }
  } catch (_) {
    tooOld();
  }

  // Whatever else a browser lacks, it must not be left with a blank page.
  window.addEventListener("error", function () {
    var app = document.getElementById("root");
    if (!app || !app.firstChild) tooOld();
  });
})();
