// Bundles codemirror.js into the Python package, with the licence of each bundled npm package.
import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const OUTPUT_DIRECTORY = "../app/gramjudge/server/web/vendor";

const { metafile } = await build({
  entryPoints: ["codemirror.js"],
  outdir: OUTPUT_DIRECTORY,
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  banner: { js: "/* CodeMirror 6, built by `make editor`. Licences: LICENSES.txt. */" },
});

async function readLicence(packageDirectory) {
  const { name, version } = JSON.parse(await readFile(`${packageDirectory}/package.json`, "utf8"));
  return `${name} ${version}\n\n${await readFile(`${packageDirectory}/LICENSE`, "utf8")}`;
}

const inputPaths = Object.keys(Object.values(metafile.outputs)[0].inputs);
const packageDirectories = new Set(inputPaths.flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
const licences = await Promise.all([...packageDirectories].sort().map(readLicence));
await writeFile(`${OUTPUT_DIRECTORY}/LICENSES.txt`, licences.join(`\n${"-".repeat(80)}\n\n`));
