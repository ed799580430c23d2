// Ranks the book's sections against a query. `dicebook.publish.search` writes the sections, and
// the stemmer and the stop words are Sphinx's. A classic script, so that it works from disk.

/**
 * @typedef {{text: string, stem: string, start: number}} Word
 * @typedef {[text: string, anchor: string]} Passage
 * @typedef {{address: string, page: string, title: string, anchor: string, terms: string[],
 *   prose: Passage[], working: Passage[]}} Section
 * @typedef {{text: string, anchor: string, found: Word[], score: number}} Excerpt
 * @typedef {{section: Section, excerpt?: Excerpt, inTitle: boolean, score: number,
 *   lacking: number}} Result
 */

/** @type {(query: string) => Result[]} Those with the most words first, then the best. */
var rankSections = (() => {
  /** @type {{SECTIONS: Section[], Stemmer: any, stopwords: string[]}} */
  const { SECTIONS, Stemmer, stopwords } = /** @type {any} */ (window);
  const stemmer = new Stemmer();
  // 1,000 and 66.18 and 4765/7776 and 2d6 are one word each.
  const NUMBER = String.raw`\d+(?:,\d{3}(?!\d))*(?:\.\d+)?`;
  const WORD = new RegExp(String.raw`\d+d\d+|${NUMBER}(?:/${NUMBER})?|\p{L}{2,}|\b\p{L}\d*`, "gu");
  const SAME = new Map([
    ["matrices", "matrix"],
    ["dice", "die"],
    ["license", "licence"],
    ["math", "maths"],
    ["odds", "probability"], // which the stemmer would take for odd
    ["likelihood", "probability"],
  ]);
  const stemOf = (/** @type {string} */ word) => stemmer.stemWord(SAME.get(word) ?? word);
  // The book's plain words, and the curriculum's.
  const RELATED = [
    ["chance", "probability"],
    ["mean", "average", "expected"],
    ["roll", "throw"],
  ].map((words) => words.map(stemOf));
  const IGNORED = new Set([...stopwords, "how", "what", "why", "do", "does", "can", "i", "my"]);
  // What a word is worth in each place, and how much more the whole query is, in its own order.
  const WORTH = { title: 3, term: 2, result: 2, page: 1, prose: 1, working: 0.5 };
  const PHRASE = 2;
  const TOGETHER = 4; // more, where a heading has all the words that its page's title lacks
  const PARTLY = 0.3;

  /** @param {string} text */
  function wordsOf(text) {
    const words = [...text.matchAll(WORD)].map(({ 0: word, index: start }) => {
      return { text: word, stem: stemOf(word.toLowerCase().replaceAll(",", "")), start };
    });
    return words.filter((word) => !IGNORED.has(word.text.toLowerCase()));
  }

  /**
   * 1 for the same word. Less for a related one, the start of one, a number rounded, or part of a
   * fraction.
   * @param {Word} word
   * @param {Word} sought
   */
  function likeness(word, { stem, text }) {
    if (word.stem === stem) return 1;
    if (RELATED.some((stems) => stems.includes(stem) && stems.includes(word.stem))) return PARTLY;
    if (/^\d/.test(stem)) {
      return roundsTo(word.stem, stem) || word.stem.split("/").includes(stem) ? PARTLY : 0;
    }
    return text.length > 3 && word.text.toLowerCase().startsWith(text.toLowerCase()) ? PARTLY : 0;
  }

  /**
   * 66.18, which may be a percentage, is found by 66, 66.2 and 0.6618.
   * @param {string} number
   * @param {string} rounded
   */
  function roundsTo(number, rounded) {
    if (!/^\d+\.\d+$/.test(number)) return false;
    const places = Math.min(20, rounded.split(".")[1]?.length ?? 0);
    const values = places ? [Number(number), Number(number) / 100] : [Number(number)];
    return values.some((value) => value.toFixed(places) === rounded);
  }

  /**
   * How often each word that is sought comes in a text, and how often they all do, in a row.
   * @param {string} text
   * @param {Word[]} sought
   */
  function match(text, sought) {
    const words = wordsOf(text);
    const startsPhrase = (/** @type {number} */ place) =>
      sought.every(({ stem }, offset) => words[place + offset]?.stem === stem);
    return {
      counts: sought.map((each) => sum(words.map((word) => likeness(word, each)))),
      phrases: [...words.keys()].filter(startsPhrase).length,
      found: words.filter((word) => sought.some((each) => likeness(word, each))),
      length: words.length,
    };
  }

  /** @param {number[]} numbers */
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

  /** The tenth mention adds little. @param {number} count */
  const damped = (count) => (2 * count) / (count + 1);

  /**
   * @param {Section} section
   * @param {Word[]} sought
   * @returns {Result}
   */
  function judge(section, sought) {
    const title = match(section.title, sought);
    const page = match(section.page, sought);
    const passages = /** @type {const} */ (["prose", "working"]).flatMap((kind) =>
      section[kind].map(([text, anchor]) => {
        const { counts, phrases, found } = match(text, sought);
        const worth = anchor.startsWith("result-") ? WORTH.result : WORTH[kind];
        const score = worth * (sum(counts.map(damped)) + PHRASE * damped(phrases));
        return { text, anchor, counts, phrases, found, score, worth };
      }),
    );
    /** The best passage counts for more than the many rows of a table. @param {number[]} scores */
    const overall = (scores) => Math.max(0, ...scores) + damped(sum(scores)) / 2;
    const shareInTitle = sum(title.counts.map((count) => Math.min(1, count))) / sought.length;
    const ofWords = sought.map((_, place) => {
      const byTitle = WORTH.title * shareInTitle * Math.min(1, title.counts[place]);
      const byPage = WORTH.page * Math.min(1, page.counts[place]);
      return (
        byTitle + byPage + overall(passages.map((each) => each.worth * damped(each.counts[place])))
      );
    });
    // A title that says little else is the likeliest place.
    const ofTitle = title.phrases ? WORTH.title * (0.5 + (2 * sought.length) / title.length) : 0;
    const ofPage = title.phrases && !section.anchor ? WORTH.page : 0; // a page's own opening
    const terms = section.terms.map((term) => match(term, sought));
    const defines = terms.some(({ phrases, length }) => phrases && length === sought.length);
    const ofTerm = defines && !title.phrases ? WORTH.term : 0;
    const ofBody = overall(passages.map(({ phrases, worth }) => worth * damped(phrases)));
    const isOwn = title.found.length > 0 || passages.some(({ found }) => found.length > 0);
    const inTitle = title.counts.every(Boolean);
    const quotable = inTitle ? passages.slice(0, section.prose.length) : passages;
    const [excerpt] = quotable.sort((first, second) => second.score - first.score);
    return {
      section,
      excerpt,
      inTitle,
      score: isOwn ? sum(ofWords) + PHRASE * (ofTitle + ofPage + ofTerm + ofBody) : 0,
      lacking: ofWords.filter((score) => score === 0).length,
    };
  }

  /**
   * The words in a page's title say where to look, so its sections are judged on the others.
   * @param {Section} section
   * @param {Word[]} sought
   */
  function judgeInItsPage(section, sought) {
    const inPage = wordsOf(section.page).map(({ stem }) => stem);
    const rest = sought.filter(({ stem }) => !inPage.includes(stem));
    const whole = judge(section, sought);
    if (!rest.length || rest.length === sought.length) return whole;
    const part = judge(section, rest);
    if (!part.score) return whole;
    part.score += WORTH.title * (sought.length - rest.length) + (part.inTitle ? TOGETHER : 0);
    return part.score > whole.score ? part : whole;
  }

  /**
   * The Python reference is for those who ask for one of its names.
   * @param {Result} result
   * @param {Word[]} sought
   */
  function weighed(result, sought) {
    const { anchor, title } = result.section;
    const isAsked = (/** @type {string} */ name) => stems(wordsOf(name)) === stems(sought);
    const names = title.split(".").map((_, at, parts) => parts.slice(at).join(" "));
    const isAside = anchor.startsWith("dicebook.") && !names.some(isAsked);
    return isAside ? { ...result, score: result.score * PARTLY } : result;
  }

  /** @param {Word[]} words */
  const stems = (words) => words.map(({ stem }) => stem).join(" ");

  return (query) => {
    const sought = wordsOf(query);
    const judged = SECTIONS.map((section) => weighed(judgeInItsPage(section, sought), sought));
    const results = judged.filter(({ score }) => score);
    // A game's name finds its chapter, which is the first page whose title starts "Name:".
    const chapter = results.find(
      ({ section }) =>
        !section.anchor && stems(wordsOf(section.title.split(":")[0])) === stems(sought),
    );
    if (chapter) chapter.score = Infinity;
    return results.sort(
      (first, second) => first.lacking - second.lacking || second.score - first.score,
    );
  };
})();
