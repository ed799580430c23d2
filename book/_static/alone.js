// A panel on a page of its own: set how it looks before anything is drawn.
{
  const query = new URLSearchParams(location.search.toLowerCase());
  const page = document.documentElement.dataset;
  const show = query.get("show") ?? "";
  if (["play", "adviser", "handouts", "answer"].includes(show)) page.show = show;
  if (query.get("odds") === "hidden") page.odds = "hidden";
  const framed = self !== top;
  // A school's own page is likely to be light, whatever the computer prefers.
  if (!framed && matchMedia("(prefers-color-scheme: dark)").matches) page.theme = "dark";
  if (framed)
    document.head.append(Object.assign(document.createElement("base"), { target: "_blank" }));
  addEventListener("DOMContentLoaded", () => {
    const rules = document.querySelector(".db-change");
    rules?.toggleAttribute("open", !["play", "adviser", "answer"].includes(show));
  });
}
