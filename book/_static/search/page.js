// Shows the results for the query in the address. Both are set only as text.
{
  const MOST_RESULTS = 50;
  const BEFORE = 70; // characters of an excerpt, ahead of the first word that was found
  const LENGTH = 240;

  /**
   * @param {string} tag
   * @param {(string | Node)[]} content
   */
  const element = (tag, ...content) => {
    const made = document.createElement(tag);
    made.append(...content);
    return made;
  };

  /** @param {Excerpt} excerpt */
  const marked = ({ text, found }) => {
    const first = found[0]?.start ?? 0;
    const start = text.length > LENGTH ? text.lastIndexOf(" ", first - BEFORE) + 1 : 0;
    const space = text.indexOf(" ", start + LENGTH);
    const end = space < 0 ? text.length : space;
    const paragraph = element("p", start ? "… " : "");
    let done = start;
    for (const word of found.filter((word) => word.start < end)) {
      paragraph.append(text.slice(done, word.start), element("mark", word.text));
      done = word.start + word.text.length;
    }
    paragraph.append(text.slice(done, end), end < text.length ? " …" : "");
    return paragraph;
  };

  /** @param {Result} result */
  const entry = ({ section, excerpt, inTitle, lacking }) => {
    const link = element("a", section.title);
    const anchor = (!inTitle && excerpt?.anchor) || section.anchor;
    link.setAttribute("href", anchor ? `${section.address}#${anchor}` : section.address);
    const page = section.page === section.title ? "" : element("small", ` in ${section.page}`);
    const partly = lacking ? element("small", " (has only some of the words)") : "";
    return element("li", link, page, partly, excerpt ? marked(excerpt) : "");
  };

  /**
   * @param {string} query
   * @param {Result[]} results
   */
  const verdict = (query, results) => {
    if (!results.length) return `Nothing was found for “${query}”.`;
    const whole = results.filter(({ lacking }) => !lacking).length;
    const partial = results.length - whole;
    const shown = results.length > MOST_RESULTS ? ` Here are the best ${MOST_RESULTS}.` : "";
    if (!whole) return `No section has all of “${query}”. Found part in ${count(partial)}.${shown}`;
    const more = partial ? `, and some of its words in ${partial} more` : "";
    return `Found “${query}” in ${count(whole)}${more}.${shown}`;
  };

  /** @param {number} sections */
  const count = (sections) => (sections === 1 ? "1 section" : `${sections} sections`);

  const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  const field = /** @type {HTMLInputElement} */ (document.querySelector(".db-search input"));
  field.value = query;
  if (query) {
    const results = rankSections(query);
    document.querySelector(".db-found")?.append(verdict(query, results));
    document.querySelector("#search-results")?.append(...results.slice(0, MOST_RESULTS).map(entry));
  } else {
    field.focus();
  }
}
