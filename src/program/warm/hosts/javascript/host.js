// The warm host for JavaScript: it runs the program in a new context for each input.
// Usage: host.js PROGRAM. sandbox/linux/host.rs has the protocol.
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');
const { Run, giveUp } = require('./run.js');
const { equip } = require('./globals.js');

const REQUESTS = 3;
const REPLIES = 4;

/** The settings that Node goes by: those of the nearest package.json. */
function settingsFor(folder) {
  const file = path.join(folder, 'package.json');
  if (fs.existsSync(file)) return JSON.parse(fs.readFileSync(file));
  return folder === path.dirname(folder) ? {} : settingsFor(path.dirname(folder));
}

/** The program as the function that Node makes of a CommonJS module. */
function compile(file, source) {
  const isModule = file.endsWith('.mjs') || settingsFor(path.dirname(file)).type === 'module';
  // Through `import()` or one of Node's own symbols, it could get past the stand-ins.
  if (isModule || /\bimport\s*[(/]|nodejs\./.test(source)) giveUp();
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
  return new vm.Script(wrapped, { filename: file });
}

function readExactly(size) {
  const data = Buffer.alloc(size);
  for (let filled = 0; filled < size; ) {
    filled += fs.readSync(REQUESTS, data, filled, size - filled) || giveUp();
  }
  return data;
}

const file = process.argv[2];
const source = fs.readFileSync(file, 'utf8').replace(/^#!/, '//');
const script = compile(file, source);
let run = null;

function startRun() {
  const request = readExactly(readExactly(4).readUInt32BE());
  const args = request.toString().split('\0').slice(0, -1);
  run = new Run();
  const { module, require } = equip(run, [process.execPath, file, ...args]);
  const program = script.runInContext(run.context);
  const { exports } = module;
  Reflect.apply(program, exports, [exports, require, module, file, path.dirname(file)]);
}

/** The host's frames take a part of the stack, so a program would find it full a little sooner. */
function mayHaveCaughtAFullStack() {
  const stackKib = Number(/--stack-size=(\d+)/.exec(process.execArgv.join(' '))[1]);
  return /\b(catch|finally)\b/.test(source) && process.resourceUsage().maxRSS >= stackKib;
}

function onCrash() {
  // `process.exit` unwinds the program with an exception.
  if (!run || !run.hasExited) giveUp();
}

process.on('uncaughtException', onCrash);
process.on('unhandledRejection', onCrash);
// A run is over when the event loop is empty, as a process would be.
process.on('beforeExit', () => {
  if (mayHaveCaughtAFullStack()) giveUp();
  fs.writeSync(REPLIES, run ? 'done 0\n' : 'ready\n');
  setImmediate(startRun);
});
