// Links, reload, Back and filters, on the pages that tests/cli/pages.rs has written to the folder in the first argument.

import assert from 'node:assert/strict';
import {launch} from './chromium.mjs';

const folder = process.argv[2], report = `${folder}/reports/report.html`, page = await launch(`${folder}/profile`);
const texts = selector => page.evaluate(
  `[...document.querySelectorAll('${selector}')].filter(node => node.checkVisibility()).map(node => node.textContent)`);
const click = selector => page.evaluate(`document.querySelector('${selector}').click()`);
const value = field => page.evaluate(`document.querySelector('[name=${field}]').value`);
const names = () => texts('#scoreboard tbody th');
const title = async () => (await texts('dialog[open] h2')).join();
const back = () => page.evaluate(`new Promise(done => { addEventListener('popstate', () => setTimeout(done)); history.back(); })`);
const close = () => page.evaluate(
  `new Promise(done => { addEventListener('popstate', () => setTimeout(done)); document.querySelector('#close-failure').click(); })`);
async function type(field, text) {
  await page.evaluate(`document.querySelector('[name=${field}]').focus()`);
  for (const letter of text) await page.send('Input.insertText', {text: letter});
}

async function filters() {
  await page.open(report, 1280);
  await page.evaluate(`document.querySelector('#new a').focus()`);
  for (let turn = 0; turn < 9 && !await page.evaluate('document.activeElement.name'); turn++) await page.press('Tab', 9);
  assert.equal(await page.evaluate('document.activeElement.name'), 'contestant');
  await type('contestant', 'an');
  assert.deepEqual((await names()).sort(), ['ana', 'diana']);
  await type('contestant', 'a');
  assert.deepEqual(await names(), ['ana']);
  await type('case', '1');
  assert.deepEqual(await texts('#grid thead span'), ['1', '1']);

  await page.reload();
  assert.deepEqual([await value('contestant'), await value('case'), await names()], ['ana', '1', ['ana']]);
  await back();
  assert.deepEqual([await value('contestant'), await value('case')], ['ana', '']);
  await back();
  assert.deepEqual([await value('contestant'), (await names()).length], ['', 3]);

  await page.open(report, 1280, '#contestant=zoe&puzzle=two');
  assert.deepEqual([await texts('#grid tbody th'), await texts('#grid .group .puzzle')], [['Zoë'], ['two']]);
}

async function failures() {
  await page.open(report, 1280);
  await click('#scoreboard button.limit');
  assert.match(await title(), /^diana · one\/11 T time limit/);
  const [body] = await texts('#failure-body');
  assert.match(body, /Output.*started.*Expected output.*11.*Source: diana\/one.sh.*<b>/s);
  assert.deepEqual(await texts('dialog b'), []);

  await page.reload();
  assert.match(await title(), /^diana · one\/11/);
  await page.drag([640, 450], [5, 450]);
  assert.match(await title(), /^diana/, 'dragging a selection out must not close the dialog');
  await back();
  assert.deepEqual([await title(), (await names()).length], ['', 3]);

  await page.open(report, 1280, '#case=one/1');
  await click('#grid td.fail');
  const first = await title();
  await click('#next-failure');
  assert.match(await title(), /^Zoë · one\/1 /);
  await click('#previous-failure');
  assert.equal(await title(), first);
  await close();
  assert.equal(await page.evaluate('location.hash'), '#case=one/1');
}

async function baseline() {
  await page.open(report, 1280);
  assert.deepEqual(await texts('#new a'), ['ana, two/11']);
  assert.deepEqual(await texts('#grid td.new'), ['✗']);
  await page.evaluate(`new Promise(done => { addEventListener('hashchange', () => setTimeout(done)); document.querySelector('#new a').click(); })`);
  assert.match(await title(), /^ana · two\/11 .*new$/);
}

async function feedbackWithoutScripts() {
  await page.send('Emulation.setScriptExecutionDisabled', {value: true});
  await page.open(`${folder}/reports/feedback/diana.html`, 375);
  assert.match((await texts('details[open]')).join(), /wrong answer.*time limit/s);
}

try {
  for (const part of [filters, failures, baseline, feedbackWithoutScripts]) await part();
  assert.deepEqual(page.troubles(), []);
} finally {
  await page.close();
}
