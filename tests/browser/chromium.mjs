// Drives headless Chromium over its DevTools pipe, so the browser test needs no package and no port.

import {spawn} from 'node:child_process';
import {pathToFileURL} from 'node:url';

export async function launch(profile) {
  const flags = ['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
    '--disable-component-update', '--disable-sync', '--remote-debugging-pipe', `--user-data-dir=${profile}`];
  if (process.getuid() === 0) flags.push('--no-sandbox');
  const browser = spawn('chromium', flags, {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'], timeout: 120_000});
  const waiting = new Map(), events = [];
  let lastId = 0, unread = '', sessionId;
  browser.stdio[4].setEncoding('utf8').on('data', chunk => {
    const messages = (unread + chunk).split('\0');
    unread = messages.pop();
    for (const message of messages.map(text => JSON.parse(text))) {
      if (message.method) events.push(message);
      waiting.get(message.id ?? message.method)?.(message);
    }
  });
  const reply = key => new Promise(resolve => waiting.set(key, resolve));
  async function send(method, params) {
    browser.stdio[3].write(JSON.stringify({id: ++lastId, method, params, sessionId}) + '\0');
    const {error, result} = await reply(lastId);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  const {targetId} = await send('Target.createTarget', {url: 'about:blank'});
  ({sessionId} = await send('Target.attachToTarget', {targetId, flatten: true}));
  for (const domain of ['Page', 'Runtime', 'Network']) await send(`${domain}.enable`);

  return {
    send,
    // Script errors, alerts, and requests for anything but a file.
    troubles: () => events.filter(({method, params}) =>
      ['Runtime.exceptionThrown', 'Page.javascriptDialogOpening'].includes(method)
      || (method === 'Network.requestWillBeSent' && !params.request.url.startsWith('file:'))),
    close: () => send('Browser.close'),
    async open(path, width, hash = '') {
      // From the same file, a new hash alone would load nothing.
      await Promise.all([reply('Page.loadEventFired'), send('Page.navigate', {url: 'about:blank'})]);
      await send('Emulation.setDeviceMetricsOverride', {width, height: 900, deviceScaleFactor: 1, mobile: false});
      await Promise.all([reply('Page.loadEventFired'), send('Page.navigate', {url: pathToFileURL(path).href + hash})]);
    },
    async reload() {
      await Promise.all([reply('Page.loadEventFired'), send('Page.reload')]);
    },
    // Presses the mouse at one point and lets go at another.
    async drag([fromX, fromY], [toX, toY]) {
      const steps = [['mousePressed', fromX, fromY], ['mouseMoved', toX, toY], ['mouseReleased', toX, toY]];
      for (const [type, x, y] of steps) await send('Input.dispatchMouseEvent', {type, x, y, button: 'left', clickCount: 1});
    },
    async evaluate(expression) {
      const {result, exceptionDetails} = await send('Runtime.evaluate', {expression, returnByValue: true, awaitPromise: true});
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    },
    async press(key, windowsVirtualKeyCode) {
      for (const type of ['keyDown', 'keyUp']) await send('Input.dispatchKeyEvent', {type, key, windowsVirtualKeyCode});
    },
  };
}
