// @ts-check
// Opens a failing run of an HTML report in Chromium: node test.mjs PAGE.html
// The report needs a failure that marks a value in a message.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

/** Every element that the renderer writes in the body, apart from the one script. */
const ELEMENTS =
  `a aside button code col colgroup details dialog div footer form h1 h2 h3 header input label li main mark
  ol p pre section small span strong summary table tbody td template th thead tr ul`.split(/\s+/);

/** @returns {string} */
function findChromium() {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? candidates.find(existsSync) ?? assert.fail("put chromium on PATH, or set CHROMIUM");
}

/**
 * Checks the page and every run in it, opened or not.
 * @param {Page} page
 */
async function checkNothingWasInjected(page) {
  const strangers = await page.evaluate((allowed) => {
    const roots = [document.body, ...[...document.querySelectorAll("template")].map((template) => template.content)];
    return roots
      .flatMap((root) => [...root.querySelectorAll("*")])
      .filter(
        (element) =>
          !allowed.includes(element.localName) ||
          element.getAttributeNames().some((name) => name.startsWith("on")) ||
          !/^(#|https:\/\/)/.test(element.getAttribute("href") ?? "#"),
      )
      .map((element) => element.localName);
  }, ELEMENTS);
  assert.deepEqual(strangers, ["script"]);
}

/** @param {Page} page */
async function checkFailingRunOpens(page) {
  const id = await page.evaluate(
    () => [...document.querySelectorAll("template")].find((run) => run.content.querySelector(".message.fail mark"))?.id,
  );
  assert.ok(id, "no failing run marks a value");
  for (const client of await page.locator(".client-results > summary").all()) await client.click();
  await page.locator(`.grid a.fail[href="#${id}"]`).click();

  const dialog = page.getByRole("dialog");
  const box = async (/** @type {string} */ selector) => {
    const element = dialog.locator(selector).first();
    await element.waitFor();
    return (await element.boundingBox()) ?? assert.fail(`${selector} is not visible`);
  };
  const client = await box(".client .message.fail");
  const server = await box(".server .message");
  const mark = await box(".message.fail mark");
  const requirement = await box("li:has(.message.fail) .requirement");
  assert.ok(client.x + client.width <= server.x, "the client's lane is left of the server's");
  assert.ok(requirement.x >= server.x, "the requirement is beside the message");
  assert.ok(mark.width > 0, "the marked value has text");

  await page.reload();
  await dialog.locator("mark").first().waitFor();
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "hidden" });
}

/**
 * Headers are folded away, but one that a finding is about must show without a click.
 * @param {Page} page
 */
async function checkMarkedHeaderShows(page) {
  const id = await page.evaluate(
    () => [...document.querySelectorAll("template")].find((run) => run.content.querySelector(".head mark"))?.id,
  );
  if (!id) return;
  await page.evaluate((run) => (location.hash = run), id);
  const dialog = page.getByRole("dialog");
  await dialog.locator(".head mark").first().waitFor();
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "hidden" });
}

/** @param {Page} page */
async function checkFilter(page) {
  const [rows, search] = [page.locator(".grid tbody tr:not([hidden])"), page.locator("input[type=search]").first()];
  const before = await rows.count();
  await page.evaluate(() => document.querySelector(".client-results")?.setAttribute("open", ""));
  await search.fill("no such case");
  assert.ok((await rows.count()) < before, "the filter hides rows");
  await search.fill("");
  assert.equal(await rows.count(), before);
}

const url = pathToFileURL(process.argv[2] ?? assert.fail("usage: node test.mjs PAGE.html")).href;
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(20_000);
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(`script error: ${error.message}`));
  // A request that the page's content security policy blocks shows up here.
  page.on("console", (message) => message.type() === "error" && problems.push(`console: ${message.text()}`));
  page.on("request", (request) => request.url().split("#")[0] !== url && problems.push(`request: ${request.url()}`));
  page.on("dialog", (alert) => problems.push(`alert: ${alert.message()}`) && alert.dismiss());

  await page.goto(url);
  await checkNothingWasInjected(page);
  await checkFailingRunOpens(page);
  await checkMarkedHeaderShows(page);
  await checkFilter(page);
  assert.deepEqual(problems, []);
  console.log(`ok ${process.argv[2]}`);
} finally {
  await browser.close();
}
