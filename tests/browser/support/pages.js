// What must hold for a published site, whatever it was made from.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { HtmlValidate } from "html-validate";

/**
 * Every file of a folder, by its path from there.
 * @param {string} folder
 * @returns {Map<string, Buffer>}
 */
export function filesOf(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((own) => own.isFile()).map((own) => join(own.parentPath, own.name));
  return new Map(
    paths.sort().map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path)]),
  );
}

/**
 * Each link that leads outside the site, or to no file or no place in it.
 * @param {Map<string, Buffer>} files
 */
export function brokenLinks(files) {
  const broken = [];
  for (const [path, bytes] of [...files].filter(([path]) => path.endsWith(".html"))) {
    for (const [, link] of bytes.toString().matchAll(/ (?:href|src)="(?!data:)([^"]*)"/g)) {
      const [file, anchor] = link.split("#");
      const target = files.get(file ? posix.join(posix.dirname(path), file) : path);
      if (!target || (anchor && !target.includes(` id="${anchor}"`)))
        broken.push(`${path}: ${link}`);
    }
  }
  return broken;
}

/**
 * What the HTML standard does not allow.
 * @param {Map<string, Buffer>} files
 */
export async function invalidMarkup(files) {
  const validator = new HtmlValidate({ extends: ["html-validate:standard"] });
  const faults = [];
  for (const [path, bytes] of [...files].filter(([path]) => path.endsWith(".html"))) {
    const { results } = await validator.validateString(bytes.toString());
    faults.push(...results.flatMap((own) => own.messages).map((own) => `${path}: ${own.message}`));
  }
  return faults;
}

/**
 * One page of each kind.
 * @param {Map<string, Buffer>} files
 */
export function kindsOf(files) {
  const kind = (/** @type {string} */ path) =>
    path
      .replace(/^(events\/)[^/]*\/|^(players|statements|seasons)\/.*/, "$1$2")
      .replace(/\d+|(?<=team|match)-.*/g, "");
  const pages = [...files.keys()].filter((path) => path.endsWith(".html"));
  return [...new Map(pages.map((path) => [kind(path), path])).values()];
}
