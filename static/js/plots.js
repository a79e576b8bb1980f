// Draws every div.plot[data-figure-url] when it nears the screen. plotly.js is fetched only then.
(() => {
  "use strict";

  const NARROW = 560;
  let plotly;

  function loadPlotly() {
    plotly ??= new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = document.body.dataset.plotly;
      script.onload = () => resolve(window.Plotly);
      script.onerror = () => {
        plotly = undefined;
        reject(new Error("the plotting library did not load"));
      };
      document.head.append(script);
    });
    return plotly;
  }

  async function loadFigure(url) {
    const response = await fetch(url, { headers: { Accept: "application/json" } });
    const body = await response.json().catch(() => ({}));
    if (!response.ok) throw new Error(body.detail ?? `the site answered ${response.status}`);
    return body;
  }

  function toolbar(Plotly, filename) {
    const save = (format, icon, scale) => ({
      name: `save-${format}`,
      title: `Download as ${format.toUpperCase()}`,
      icon,
      click: (plot) => Plotly.downloadImage(plot, { format, filename, scale, width: null, height: null }),
    });
    return [[save("svg", Plotly.Icons.disk, 1), save("png", Plotly.Icons.camera, 3)], ["resetScale2d"]];
  }

  async function draw(plot) {
    plot.setAttribute("aria-busy", "true");
    try {
      const [Plotly, { data, layout }] = await Promise.all([loadPlotly(), loadFigure(plot.dataset.figureUrl)]);
      if (!plot.isConnected) return;
      // A figure that cannot shrink further scrolls sideways in its frame.
      plot.style.minWidth = `${layout.meta?.min_width ?? 0}px`;
      if (innerWidth < NARROW) layout.dragmode = false; // a swipe scrolls the page
      await Plotly.newPlot(plot, data, layout, {
        responsive: true,
        displaylogo: false,
        displayModeBar: true,
        modeBarButtons: toolbar(Plotly, layout.meta?.filename ?? "ivsbench"),
      });
    } catch (error) {
      plot.classList.add("failed");
      plot.textContent = `This figure could not be drawn: ${error.message}`;
    }
    plot.removeAttribute("aria-busy");
  }

  const nearScreen = new IntersectionObserver(
    (sightings) => {
      for (const { isIntersecting, target } of sightings) {
        if (!isIntersecting) continue;
        nearScreen.unobserve(target);
        draw(target);
      }
    },
    { rootMargin: "600px" },
  );

  const watched = new WeakSet();
  function watch() {
    for (const plot of document.querySelectorAll("div.plot[data-figure-url]")) {
      if (!watched.has(plot)) nearScreen.observe(plot);
      watched.add(plot);
    }
  }

  document.addEventListener("DOMContentLoaded", watch);
  document.addEventListener("htmx:afterSettle", watch);
  document.addEventListener("htmx:beforeCleanupElement", ({ target }) => {
    if (target.matches?.("div.plot")) window.Plotly?.purge(target);
  });
  watch();
})();
