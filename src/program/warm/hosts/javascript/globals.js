// The parts of Node that are known to act in a warm run as they do in a fresh process.
'use strict';

const fs = require('fs');
const { giveUp, once } = require('./run.js');
const { Stdin } = require('./stdin.js');

/** The language's own globals, less those that can act after the event loop has emptied. */
const PLAIN_GLOBALS = new Set(
  `AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date Error
  EvalError Float32Array Float64Array Function Infinity Int16Array Int32Array Int8Array Intl
  Iterator JSON Map Math NaN Number Object Promise Proxy RangeError ReferenceError Reflect RegExp
  Set String Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array
  Uint8ClampedArray WeakMap WeakSet decodeURI decodeURIComponent encodeURI encodeURIComponent escape
  eval globalThis isFinite isNaN parseFloat parseInt undefined unescape`.split(/\s+/),
);
const OTHER_GLOBALS = Object.getOwnPropertyNames(globalThis).filter(
  (name) => !PLAIN_GLOBALS.has(name),
);
const PLAIN_ASSERTIONS = ['ok', 'equal', 'strictEqual', 'notStrictEqual'];
const STATELESS_LOGGERS = ['log', 'info', 'debug', 'warn', 'error'];

function consoleFor(run) {
  const logger = (name) => [name, () => run.function(console[name])];
  return run.standIn(console, Object.fromEntries(STATELESS_LOGGERS.map(logger)));
}

function outputFor(run, stream) {
  const write = (text, callback, ...rest) => {
    if (typeof text !== 'string' || rest.length > 0) giveUp();
    if (callback === undefined) return stream.write(text);
    return stream.write(text, run.callback(callback));
  };
  return run.standIn(stream, { write: () => run.function(write), fd: () => stream.fd });
}

function processFor(run, stdin, stdout, argv) {
  const exit = (code = 0) => {
    if (code !== 0) giveUp();
    run.hasExited = true;
  };
  return run.standIn(process, {
    argv: () => run.make.array(...argv),
    exit: () => run.function(exit),
    platform: () => process.platform,
    stdin: () => stdin.standIn(),
    stdout,
    stderr: () => outputFor(run, process.stderr),
  });
}

function fsFor(run, stdin) {
  const writeSync = (descriptor, text, ...rest) => {
    const isPlain = descriptor === 1 && typeof text === 'string' && rest.length === 0;
    return isPlain ? fs.writeSync(1, text) : giveUp();
  };
  return run.standIn(fs, {
    readFileSync: () => run.function((file, options) => stdin.readFile(file, options)),
    writeSync: () => run.function(writeSync),
  });
}

/** A failed assertion spoils the run, as any error of Node's does. */
function assertFor(run) {
  const assert = require('assert');
  const check = (name) => [name, () => run.function(assert[name])];
  const makers = Object.fromEntries(PLAIN_ASSERTIONS.map(check));
  return run.standIn({ ...assert }, makers, run.function(assert));
}

/** CodinGame's `readline`, as the language table defines it. */
function lineReader() {
  const lines = once(() => fs.readFileSync(0, 'utf8').replace(/\n$/, '').split('\n'));
  let next = 0;
  return () => (next < lines().length ? lines()[next++] : null);
}

/** Gives the run's context its globals, and returns the program's `module` and `require`. */
function equip(run, argv) {
  const stdin = new Stdin(run);
  const stdout = once(() => outputFor(run, process.stdout));
  const { global } = run.make;
  run.forbid(global, OTHER_GLOBALS);
  const values = {
    global,
    console: consoleFor(run),
    readline: run.function(lineReader()),
    print: run.function(console.log),
    printErr: run.function(console.error),
  };
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(global, name, { value, writable: true });
  }
  const ownProcess = once(() => processFor(run, stdin, stdout, argv));
  Object.defineProperty(global, 'process', { get: run.function(ownProcess) });
  // A stack trace would show the host's frames.
  global.Error.prepareStackTrace = run.trap;

  const modules = new Map([
    ['assert', once(() => assertFor(run))],
    ['fs', once(() => fsFor(run, stdin))],
    ['process', ownProcess],
    ['readline', once(() => stdin.readlineModule(stdout))],
  ]);
  const load = (name) => {
    const standIn = modules.get(name.replace(/^node:/, '')) || giveUp();
    // This fails where Node is too old to know `node:`.
    require(name);
    return standIn();
  };
  const ownModule = run.standIn(module, {});
  Object.defineProperty(ownModule, 'exports', { value: run.make.object(), writable: true });
  const ownRequire = run.function(load);
  run.forbid(ownRequire, Object.keys(require));
  Object.defineProperty(ownRequire, 'main', { value: ownModule });
  return { module: ownModule, require: ownRequire };
}

module.exports = { equip };
