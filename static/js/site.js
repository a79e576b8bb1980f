// htmx drops an error reply. That suits polling, but a form's refusal is its answer.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.verb === "post" && detail.isError) {
    detail.shouldSwap = true;
    detail.isError = false;
  }
});

// No reply comes when the site is down, or when the chosen file has been edited since.
document.addEventListener("htmx:sendError", ({ detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });
  notice.textContent = "The file could not be sent. If you have edited it, choose it again.";
  detail.target.replaceChildren(notice);
});
