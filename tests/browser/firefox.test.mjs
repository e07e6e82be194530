// Run by test_firefox.py, which serves the sample site and sets the environment variables.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";

const { FIREFOX, PUPPETEER, SAMPLE_URL } = process.env;
const PHONE = { width: 390, height: 740 };
const DESKTOP = { width: 1280, height: 720 };
const PYODIDE_TIMEOUT_MS = 180_000;
const PARSER_TIME_SLICE_MS = 30_000;
const LAYOUT_ERRORS = readFileSync(new URL("layout_errors.js", import.meta.url), "utf8");

const puppeteer = createRequire(import.meta.url)(PUPPETEER);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: FIREFOX,
  defaultViewport: PHONE,
  extraPrefsFirefox: {
    "ui.useOverlayScrollbars": 1, // as on a phone, they take no width
    // On a busy machine the parser yields to layout, which reports a half-parsed formula as invalid.
    "html5.flushtimer.initialdelay": PARSER_TIME_SLICE_MS,
    "html5.flushtimer.subsequentdelay": PARSER_TIME_SLICE_MS,
    "content.sink.interactive_parse_time": PARSER_TIME_SLICE_MS * 1000,
    "content.sink.perf_parse_time": PARSER_TIME_SLICE_MS * 1000,
  },
});
after(() => browser.close());

/** Defines a test that opens `path` in a new tab, and fails on any uncaught script error. */
function testPage(name, path, body) {
  test(name, async (context) => {
    const page = await browser.newPage();
    const errors = [];
    context.after(() => page.close());
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(SAMPLE_URL + path);
    await waitForLayout(page);
    await body(page);
    assert.deepEqual(errors, []);
  });
}

const waitForLayout = (page) =>
  page.evaluate(async () => {
    await document.fonts.ready;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });

const getBox = (page, selector) => page.$eval(selector, (element) => element.getBoundingClientRect().toJSON());

const waitForText = (page, selector, text, options = {}) =>
  page.waitForFunction((x, expected) => document.querySelector(x)?.textContent === expected, options, selector, text);

const clickLink = (page, selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);

for (const path of ["", "chapter/", "figures/"]) {
  testPage(`/${path} fits a phone and a desktop`, path, async (page) => {
    await page.addStyleTag({ content: ".panel { content-visibility: visible }" });
    await page.$$eval("article details", (blocks) => blocks.forEach((block) => (block.open = true)));
    for (const viewport of [PHONE, DESKTOP]) {
      await page.setViewport(viewport);
      await waitForLayout(page);
      assert.deepEqual(await page.evaluate(`(${LAYOUT_ERRORS})()`), []);
    }
  });
}

testPage("a section link lands on its heading", "chapter/#third", async (page) => {
  const gap = (await getBox(page, "#third")).top - (await getBox(page, ".site-header")).bottom;
  assert.ok(gap > 0 && gap < 40, `the heading is ${gap} px below the header`);
});

testPage("reload restores the position and the open blocks", "chapter/", async (page) => {
  await page.click(".verification > summary");
  await page.$eval("#fourth", (heading) => heading.scrollIntoView({ block: "center" }));
  await waitForLayout(page);
  const expected = (await getBox(page, "#fourth")).top;
  await page.reload();
  await waitForLayout(page);
  const actual = (await getBox(page, "#fourth")).top;
  assert.ok(await page.$(".verification[open]"));
  assert.ok(Math.abs(actual - expected) <= 2, `the heading moved from ${expected} to ${actual} px`);
});

testPage("the keyboard and the mouse move a figure", "figures/", async (page) => {
  await page.focus("[type=range]");
  await page.keyboard.press("ArrowRight");
  await waitForText(page, "figure dd", "9");
  const { x, y, width, height } = await getBox(page, ".panel");
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 5, y + height / 2);
  await page.mouse.up();
  await waitForText(page, "figure dd", "100");
  await page.click("[role=switch]");
  await waitForText(page, "figure:has([role=switch]) dd", "1, 4");
});

testPage("search opens and highlights a folded passage", "zh/", async (page) => {
  await page.click(".search-button");
  await page.keyboard.type("zebra");
  await waitForText(page, ".search mark", "zebras");
  await clickLink(page, ".search a");
  await page.waitForFunction(() => {
    const [range] = CSS.highlights.get("search") ?? [];
    const box = range?.getBoundingClientRect();
    return range?.toString() === "zebras" && box.top > 0 && box.bottom < innerHeight;
  });
});

testPage("the menu opens a section, and the language switch keeps it", "chapter/", async (page) => {
  await page.click(".menu-button");
  await page.click("#book-nav a[href='#third']");
  await clickLink(page, ".edition");
  assert.equal(page.url(), `${SAMPLE_URL}zh/chapter/#third`);
});

testPage("Next follows a reading path", "english/?path=reverse", async (page) => {
  await clickLink(page, ".pagination:not([hidden]) [rel=next]");
  assert.equal(page.url(), `${SAMPLE_URL}chapter/?path=reverse`);
});

testPage("an example runs", "chapter/", async (page) => {
  await page.click("article > .example button[name=run]");
  await waitForText(page, "article > .example [role=status]", "Ran in your browser.", { timeout: PYODIDE_TIMEOUT_MS });
});

testPage("an edit in CodeMirror survives a reload", "chapter/", async (page) => {
  await page.click("article > .example button[name=edit]");
  await page.waitForSelector(".cm-focused");
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.type("# typed");
  await page.reload();
  await waitForText(page, "article > .example pre > code", "# typed");
});
