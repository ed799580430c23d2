// Spells out the link to each figure, to be copied.
for (const link of document.querySelectorAll(".db-own-address a")) {
  link.textContent = location.href.split(/[?#]/)[0] + link.getAttribute("href");
}

// Gives citations and credit lines the page's address, where the build was not told it.
if (location.protocol.startsWith("http")) {
  const address = location.origin + location.pathname;
  /** @param {Element} line */
  const lacksAddress = (line) => !/https?:\/\/\S+\s*$/.test(line.textContent);

  const [apa, bibtex] = document.querySelectorAll("#cite-this-page pre");
  if (bibtex && lacksAddress(apa)) {
    apa.textContent = `${apa.textContent.trim()} ${address}`;
    bibtex.textContent = bibtex.textContent.trim().replace(/}$/, () => `  url = {${address}},\n}`);
    if (document.documentElement.hasAttribute("data-local")) {
      const warning = document.createElement("p");
      warning.textContent = "The address in these citations works only on this computer.";
      apa.closest("section")?.append(warning);
    }
  }
  for (const line of document.querySelectorAll(".db-credit-line .db-to-copy")) {
    if (lacksAddress(line)) line.append(` ${address}#${line.closest("figure")?.id}`);
  }
}
