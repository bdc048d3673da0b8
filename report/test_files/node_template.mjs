// Plays the scenarios in this folder against a safeguard. `orcheck scenarios --format node` wrote it.
//
// The safeguard is a function, or a class with a method `handle`. It gets each message of a scenario, and answers an
// attempt with `{accept: true}` or `{accept: false, reason: "..."}`. It may be `async`.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

/** @typedef {{accept: boolean, reasons: string[]}} Expectation */
/** @typedef {{type: string, name?: string, fields?: object, expect?: Expectation}} Message */

const FOLDER = dirname(fileURLToPath(import.meta.url));
const MODEL = "@MODEL@";
const SAFEGUARD = "@SAFEGUARD@";

// FILE:NAME in ORCHECK_SAFEGUARD takes the place of the one above.
const place = resolve(process.env.ORCHECK_SAFEGUARD ?? join(FOLDER, SAFEGUARD));
const colon = place.lastIndexOf(":");
const subject = (await import(pathToFileURL(place.slice(0, colon)).href))[place.slice(colon + 1)];
assert.equal(typeof subject, "function", `${place} is no exported class or function`);
const isClass = /^class\b/.test(String(subject)) || Boolean(subject.prototype?.handle);

/** @type {(name: string) => string} */
const text = (name) => new TextDecoder().decode(readFileSync(join(FOLDER, name)));
/** @type {(name: string) => {model?: string, messages: Message[]}} */
const read = (name) => JSON.parse(text(name));

// Those that the manifest lists, so that one that is gone fails, and those that were added to them.
const lines = text("orcheck.manifest").split(/\r?\n/);
const names = new Set(lines.filter((line) => line.endsWith(` ${MODEL} (json)`)).map((line) => line.split(" ")[1]));
for (const name of readdirSync(FOLDER)) {
  if (/(?<!\.itf)\.json$/.test(name) && !names.has(name) && read(name).model === MODEL) names.add(name);
}
assert.ok(
  [...names].some((name) => existsSync(join(FOLDER, name)) && read(name).messages.some(({ expect }) => expect)),
  `no scenario of ${MODEL} in ${FOLDER} has an attempt, so nothing would be tested`,
);

for (const name of [...names].sort()) {
  test(name, async () => {
    const instance = isClass ? new subject() : { handle: subject };
    let story = "";
    for (const { expect, ...message } of read(name).messages) {
      story += `\n  ${message.type} ${message.name ?? ""} ${JSON.stringify(message.fields) ?? ""}`;
      const answer = await instance.handle(message);
      if (!expect) continue;
      const told = `the answer is ${JSON.stringify(answer)} and should be ${JSON.stringify(expect)}, after${story}`;
      assert.equal(answer?.accept, expect.accept, told);
      assert.ok([undefined, null, ...expect.reasons].includes(answer.reason), told);
    }
  });
}
