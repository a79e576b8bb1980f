// Swagger UI leaves the controls of a route's parameters without a name for screen readers.
const browser = document.getElementById("swagger-ui");
new MutationObserver(() => {
  for (const control of browser.querySelectorAll(":is(select, input, textarea):not([id], [aria-label])")) {
    const { paramName, propertyName } = control.closest("tr")?.dataset ?? {};
    control.ariaLabel = paramName ?? propertyName ?? "Value";
  }
}).observe(browser, { childList: true, subtree: true });
