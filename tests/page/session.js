// Runs benchlint in a folder of its own, and opens its page in a browser on PATH.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = path.resolve(root, process.env.BENCHLINT ?? "build/release/benchlint");

export const onPath = (...names) =>
  names
    .flatMap((name) => (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name)))
    .find(existsSync);

export const browserPath = onPath("chromium", "chromium-browser", "google-chrome");

export const launchBrowser = () => chromium.launch({ executablePath: browserPath });

/** The standard output of a run that does not end with exit code 2. */
export function benchlint(folder, ...words) {
  const done = spawnSync(binary, words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30 });
  if (done.status !== 0 && done.status !== 1)
    throw new Error(`benchlint ${words.join(" ")}: ${done.error ?? done.stderr}`);
  return done.stdout;
}

/** Starts `benchlint triage`, and gives its address and a way to stop it. */
export async function serve(folder, ...words) {
  const server = spawn(binary, ["triage", ...words], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(server, "exit");
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  if (typeof address !== "string") throw new Error(`benchlint triage ended with ${address}`);
  return { address, stop: () => (server.kill(), ended) };
}
