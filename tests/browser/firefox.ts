/**
 * Two short visits in Firefox. The second is to the offline copy.
 * Arguments: the program, the site's URL, and its release's folder, which is deleted in between.
 */

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "puppeteer-core";

// Left out of the bundle, since it looks for its own files.
const { launch }: typeof import("puppeteer-core") = createRequire(import.meta.url)(
  "puppeteer-core",
);
const [executablePath, url, folder] = process.argv.slice(2);
const PATIENCE_MS = 180_000;

/** Puppeteer's own waiting needs `eval`, which the page's content security policy forbids. */
async function until(page: Page, condition: string): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await page.evaluate(condition))) {
    if (Date.now() > deadline) {
      assert.fail(`Never true: ${condition}\n${await page.evaluate("document.body.innerText")}`);
    }
    await pause(100);
  }
}

async function answer(page: Page): Promise<string> {
  await until(page, "/ready|error/.test(document.body.dataset.state)");
  assert.deepEqual(await page.$$eval("[role=alert]", (all) => all.map((a) => a.textContent)), []);
  return page.$eval("[role=status]", (status) => status.textContent ?? "");
}

async function addPoint(page: Page): Promise<void> {
  const picture = () => page.$eval("canvas#stage", (stage) => stage.toDataURL());
  await until(page, "location.hash");
  const [before, address] = [await picture(), await page.evaluate("location.hash")];
  await page.click("#stage");
  await until(page, `location.hash !== "${address}"`);
  await answer(page);
  assert.notEqual(await picture(), before);
}

async function visitEveryTab(page: Page): Promise<void> {
  for (const tab of await page.$$("[role=tab]")) {
    await tab.click();
    assert.ok(await answer(page));
  }
}

async function colorTheStates(page: Page): Promise<void> {
  await page.click("[role=tab]:nth-of-type(2)");
  const before = await answer(page);
  await page.select("select:has([value=us-states])", "us-states");
  assert.notEqual(await answer(page), before);
}

const browser = await launch({
  browser: "firefox",
  executablePath,
  timeout: PATIENCE_MS,
  // The ordinary cache would hide a request that goes past the service worker.
  extraPrefsFirefox: { "browser.cache.disk.enable": false, "browser.cache.memory.enable": false },
});
try {
  const page = await browser.newPage();
  const errors: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(PATIENCE_MS);
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(url);
  assert.match(await answer(page), /square/);
  await addPoint(page);
  await visitEveryTab(page);
  await until(page, "navigator.serviceWorker.controller !== null");
  rmSync(folder, { recursive: true });
  await page.goto("about:blank");
  await page.goto(url);
  await answer(page);
  await colorTheStates(page);
  assert.deepEqual(errors, []);
} finally {
  await browser.close();
}
