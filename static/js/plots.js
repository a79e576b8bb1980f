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
      const { filename = "ivsbench", narrow = {} } = layout.meta ?? {};
      if (plot.parentElement.clientWidth < NARROW) Object.assign(layout, narrow, { dragmode: false });
      layout.uirevision = "kept"; // a reader's zoom outlasts new results
      if (plot.classList.contains("failed")) plot.replaceChildren();
      plot.classList.remove("failed");
      plot.style.minWidth = `${layout.meta?.min_width ?? 0}px`; // below this, it scrolls in its frame
      plot.style.height = `${layout.height ?? 450}px`;
      plot.style.minHeight = 0;
      await Plotly.react(plot, data, layout, {
        responsive: true,
        displaylogo: false,
        displayModeBar: data.length > 0,
        modeBarButtons: toolbar(Plotly, filename),
      });
    } catch (error) {
      window.Plotly?.purge(plot);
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

  // #live polls while jobs are unfinished. When its version changes, the figures are out of date.
  const versions = new WeakMap();
  function watch() {
    const version = document.getElementById("live")?.dataset.version ?? "";
    for (const plot of document.querySelectorAll("div.plot[data-figure-url]")) {
      if (versions.get(plot) !== version) nearScreen.observe(plot);
      versions.set(plot, version);
    }
  }

  document.addEventListener("DOMContentLoaded", watch);
  document.addEventListener("htmx:afterSettle", watch);
  document.addEventListener("htmx:beforeCleanupElement", ({ target }) => {
    if (target.matches?.("div.plot")) window.Plotly?.purge(target);
  });
  // Skip a poll that nobody would see, or that would take the focus from a keyboard user.
  document.addEventListener("htmx:beforeRequest", (event) => {
    const { target } = event;
    if (target.id === "live" && (document.hidden || target.querySelector(":focus-visible"))) event.preventDefault();
  });
  watch();
})();
