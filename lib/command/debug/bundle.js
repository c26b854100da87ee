// Bundles the page, and writes it as C, so that the command needs nothing beside it.
// usage: node bundle.js FOLDER, which then has page_files.c and LICENSES.txt

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const folder = process.argv[2] ?? join(here, "bundle");
/** It is run as a worker, and goes in unchanged. */
const ELK = "node_modules/elkjs/lib/elk-worker.min.js";

/** @param {string[]} paths of the files that went in */
function listLicenses(paths) {
  const packages = new Set(paths.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const texts = [...packages].sort().map((path) => {
    const { name, version } = JSON.parse(readFileSync(join(here, path, "package.json"), "utf8"));
    const file = readdirSync(join(here, path)).find((each) => /^licen[cs]e/i.test(each)) ?? "LICENSE";
    return `${name} ${version}\n\n${readFileSync(join(here, path, file), "utf8").trim()}\n`;
  });
  return Buffer.from(texts.join(`\n${"-".repeat(80)}\n`));
}

/** @param {[name: string, bytes: Uint8Array][]} files */
function asC(files) {
  const arrays = files.map(([, bytes], index) => {
    const numbers = gzipSync(bytes, { level: 9 })
      .join(",")
      .replace(/(\d+,){32}/g, "$&\n");
    return `static const unsigned char file_${index}[] = {\n${numbers}};\n`;
  });
  const entries = files.map(([name], index) => `{"${name}", file_${index}, sizeof file_${index}},\n`);
  return `#include "lib/command/debug/page.h"\n${arrays.join("")}const page_file page_files[] = {\n${entries.join("")}{NULL, NULL, 0}};\n`;
}

const { outputFiles, metafile } = buildSync({
  absWorkingDir: here,
  entryPoints: ["page/main.jsx"],
  outdir: "bundle",
  write: false,
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  jsx: "automatic",
  jsxImportSource: "preact",
  legalComments: "none",
});
const licenses = listLicenses([ELK, ...Object.keys(metafile.inputs)]);
/** @type {[string, Uint8Array][]} */
const files = [["LICENSES.txt", licenses]];
for (const { path, contents } of outputFiles) files.push([basename(path), contents]);
for (const path of ["page/index.html", "page/icon.svg", ELK])
  files.push([basename(path), readFileSync(join(here, path))]);

mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "LICENSES.txt"), licenses);
writeFileSync(join(folder, "page_files.c"), asC(files));
