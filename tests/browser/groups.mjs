// The groups, the chips and the links, on the pages that tests/cli/explanations.rs has written to the folder in the
// first argument.

import assert from 'node:assert/strict';
import {launch} from './chromium.mjs';

const folder = process.argv[2], report = `${folder}/reports/report.html`, page = await launch(`${folder}/profile`);
const texts = selector => page.evaluate(
  `[...document.querySelectorAll('${selector}')].filter(node => node.checkVisibility()).map(node => node.textContent)`);
const fits = () => page.evaluate('document.documentElement.scrollWidth <= innerWidth');
const body = async hash => {
  await page.open(report, 1280, hash);
  return (await texts('dialog[open] #failure-body')).join();
};

async function groups() {
  await page.open(report, 1280);
  assert.deepEqual((await texts('#groups .count')).map(text => parseInt(text)), [9, 7, 5]);
  assert.ok(await page.evaluate(`document.querySelector('#groups').getBoundingClientRect().bottom < innerHeight`));
  assert.deepEqual((await texts('#groups a')).map(text => text.split(' ').at(-1)), ['sample/five', 'sample/low', 'sample/five']);
  assert.match(await body(await page.evaluate(`document.querySelector('#groups a').hash`)), /Sum: 5.*Sum: 0/s);
}

async function copying() {
  await body('#open=strict1&on=sample/five');
  const selected = await page.evaluate(`(() => {
    const fold = document.querySelector('dialog .input');
    fold.open = true;
    getSelection().selectAllChildren(fold.querySelector('pre'));
    return getSelection().toString();
  })()`);
  assert.ok(selected.startsWith('1\n5\n'), JSON.stringify(selected));
  const copied = await page.evaluate(`new Promise(done => {
    navigator.clipboard.writeText = async text => done(text);
    document.querySelector('dialog .copy').click();
  })`);
  assert.equal(copied, '1\n5\n');
}

async function links() {
  assert.match(await body('#open=right1&on=sample/five'), /passes this case/);
  await page.open(report, 1280, '#contestant=lukasz');
  assert.deepEqual(await texts('#scoreboard tbody th'), ['Łukasz']);
  await page.evaluate(`[...document.querySelectorAll('#grid td')].find(cell => cell.textContent === 'N').click()`);
  assert.match((await texts('dialog[open] #failure-body')).join(), /was not run/);
}

async function chips() {
  await page.open(report, 1280, '#contestant=mixed');
  assert.deepEqual(await texts('#scoreboard button'), ['✗ wrong answer']);
  await page.open(report, 1280, '#contestant=mixed&case=exam');
  assert.deepEqual(await texts('#scoreboard button'), ['R runtime error']);
  await page.open(report, 1280, '#show=failing');
  const names = await texts('#scoreboard tbody th');
  assert.ok(names.includes('idle') && !names.includes('right1'), names.join());
}

async function phone() {
  await page.open(report, 375);
  assert.ok(await fits(), 'the report is too wide for a phone');
  await page.send('Emulation.setScriptExecutionDisabled', {value: true});
  await page.open(`${folder}/reports/feedback/chatty1.html`, 375);
  assert.ok(await fits(), 'the feedback is too wide for a phone');
  assert.match((await texts('.diagnosis')).join(), /leave out "Type n:"/);
}

try {
  for (const part of [groups, copying, links, chips, phone]) await part();
  assert.deepEqual(page.troubles(), []);
} finally {
  await page.close();
}
