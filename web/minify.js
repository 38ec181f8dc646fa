// Shrinks the package's JavaScript in place, since it counts towards each module's size. The comments stay in the
// .d.ts files, which are what editors show.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";

const dist = new URL("package/dist/", import.meta.url);
for (const name of readdirSync(dist).filter((file) => file.endsWith(".js"))) {
  // The engine keeps its names, for the sake of stack traces.
  const options = { minifyWhitespace: true, minify: name === "roads.js", format: "esm", target: "es2022" };
  const { code } = transformSync(readFileSync(new URL(name, dist), "utf8"), options);
  // Bundlers still need to be told to leave Node's module alone.
  writeFileSync(new URL(name, dist), code.replace("import(", "import(/* @vite-ignore *//* webpackIgnore: true */"));
}
