// A worker that lays out handouts, with the layout and the fonts that `dicebook handout` uses.
// Its typst is older than the command's, so a test compares their text.

import { download, fail, fetched, supported } from "./loading.js";

const FOLDER = new URL("../typst/", import.meta.url).href;
const FONTS = [
  "SourceSansPro-Regular.ttf",
  "SourceSansPro-Bold.ttf",
  "DejaVuSans.ttf",
  "DejaVuSans-Bold.ttf",
];
const PDF_ERRORS = 3; // the compiler's code for full diagnostics

async function start() {
  /** @type {typeof import("@myriaddreamin/typst-ts-web-compiler")} */
  const typst = await fetched(import(`${FOLDER}compiler.js`));
  const [deflated, ...fonts] = await Promise.all([
    download(`${FOLDER}compiler.bin`, (share) => postMessage({ share })),
    ...FONTS.map((font) => download(FOLDER + font)),
  ]);
  return supported(async () => {
    const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
    await typst.default({ module_or_path: await new Response(stream).arrayBuffer() });
    const builder = new typst.TypstCompilerBuilder();
    builder.set_dummy_access_model();
    for (const font of fonts) await builder.add_raw_font(new Uint8Array(font));
    return builder.build();
  });
}

/** @param {{layout: string, page: string}} request */
async function compile({ layout, page }) {
  const compiler = await ready;
  compiler.add_source("/handouts.typ", layout);
  const made = compiler.compile("/handouts.typ", [["data", page]], "pdf", PDF_ERRORS);
  if (!made.result) throw new Error(made.diagnostics?.[0]?.message ?? "no PDF was made");
  postMessage({ pdf: made.result });
}

const ready = start();
addEventListener("message", ({ data }) => compile(data).catch(fail));
