// Uses the pages that tests/cli/reports.rs has written to the folder in the first argument.

import assert from 'node:assert/strict';
import {launch} from './chromium.mjs';

const folder = process.argv[2], page = await launch(`${folder}/profile`);
const texts = selector => page.evaluate(`[...document.querySelectorAll('${selector}')].map(node => node.textContent)`);
const focus = selector => page.evaluate(`document.querySelector('${selector}').focus()`);
const type = async (field, text) => {
  await focus(`[name=${field}]`);
  await page.send('Input.insertText', {text});
};

try {
  await page.open(`${folder}/reports/report.html`, 1280);
  assert.equal((await texts('#grid tbody th')).length, 9);
  await type('contestant', 'bo');
  await type('case', 'touch');
  assert.deepEqual(await texts('#grid tbody th'), ['bo']);
  assert.deepEqual(await texts('#grid tbody td'), ['✓', '✗']);

  await focus('#grid td[tabindex]');
  await page.press('ArrowRight', 39);
  await page.press('Enter', 13);
  const [failure] = await texts('dialog[open]');
  for (const part of ['dice-must-touch', 'the end of a row touches', '+ 1 CDE', 'ADH can be traced only as far as A.']) {
    assert.ok(failure.includes(part), `${part} is missing from ${failure}`);
  }
  assert.equal((await texts('dialog svg .face')).join(''), 'ABCDEFGHIJKLMNOP');
  await page.press('Escape', 27);
  assert.deepEqual(await texts('dialog[open]'), []);
  // Closing goes back in the history, which would cut the next page's loading short.
  while ((await page.evaluate('location.hash')).includes('open=')) await new Promise(done => setTimeout(done, 20));

  for (const path of ['reports/feedback/bo.html', 'hostile/report.html']) {
    await page.open(`${folder}/${path}`, 375);
    assert.ok(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), `${path} is too wide for a phone`);
  }
  await page.evaluate(`document.querySelector('#scoreboard button').click()`);
  assert.match((await texts('dialog[open]'))[0], /<img src=x.*<\/script><script>alert\(1\)/s);
  assert.equal((await texts('dialog svg .fresh')).length, 1);
  assert.deepEqual(await texts('img'), []);

  await page.open(`${folder}/repository/report.html`, 1280);
  assert.deepEqual(await texts('#scoreboard tbody th'), ['two.sh', 'one.sh']);
  await page.evaluate(`document.querySelector('#scoreboard button').click()`);
  assert.match((await texts('dialog[open]'))[0], /two\/1.*wrong answer.*close.*50% of.*Output7.*Source: two.sh.*echo 7/s);

  assert.deepEqual(page.troubles(), []);
} finally {
  await page.close();
}
