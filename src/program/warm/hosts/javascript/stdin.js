// The ways of reading stdin. Node's own streams do the work, so events come in their usual order.
'use strict';

const fs = require('fs');
const readline = require('readline');
const { giveUp, once } = require('./run.js');

const BUFFER_METHODS = Reflect.ownKeys(Buffer.prototype);

class Stdin {
  constructor(run) {
    this.run = run;
    // This is how Node makes `process.stdin` of a file.
    this.stream = once(() => fs.createReadStream(null, { fd: 0, autoClose: false }));
    this.standIn = once(() => this.streamStandIn());
  }

  /** `fs.readFileSync`, for stdin alone. */
  readFile(file, options) {
    if (file !== 0 && file !== '/dev/stdin') giveUp();
    if (typeof options === 'object' && Object.keys(options).join() !== 'encoding') giveUp();
    const encoding = typeof options === 'object' ? options.encoding : options;
    return this.inContext(fs.readFileSync(file, encoding));
  }

  /** The `readline` module. `stdout` gives the stand-in for `process.stdout`. */
  readlineModule(stdout) {
    const createInterface = (first, second, ...rest) => {
      const options = first === this.standIn() ? { input: first, output: second } : first;
      const { input, output, terminal, crlfDelay, ...others } = options;
      const isPlain = input === this.standIn() && (!output || output === stdout()) && !terminal;
      if (!isPlain || rest.length > 0 || Object.keys(others).length > 0) giveUp();
      const real = { input: this.stream(), output: output && process.stdout, terminal, crlfDelay };
      return this.interfaceStandIn(readline.createInterface(real));
    };
    const makers = { createInterface: () => this.run.function(createInterface) };
    return this.run.standIn(readline, makers);
  }

  /** A string as it is, and a buffer as bytes that can only be read or decoded. */
  inContext(value) {
    if (typeof value === 'string') return value;
    const bytes = new this.run.make.Uint8Array(value);
    const prototype = Object.create(Object.getPrototypeOf(bytes));
    this.run.forbid(prototype, BUFFER_METHODS);
    const toString = (...args) => Buffer.from(bytes.buffer).toString(...args);
    Object.defineProperty(prototype, 'toString', { value: this.run.function(toString) });
    return Object.setPrototypeOf(bytes, prototype);
  }

  listener(callback, self) {
    return this.run.callback(callback, self, (value) => this.inContext(value));
  }

  /** Stands in for an emitter of these `events`, with `methods` that take only plain values. */
  emitter(real, events, methods, makers) {
    const forward = (name, args) => (real[name](...args) === real ? self : undefined);
    for (const name of methods) {
      makers[name] = () => this.run.function((...args) => forward(name, args));
    }
    for (const name of ['on', 'once', 'addListener']) {
      const listen = (event, callback) =>
        events.includes(event) ? forward(name, [event, this.listener(callback, self)]) : giveUp();
      makers[name] = () => this.run.function(listen);
    }
    const self = this.run.standIn(real, makers);
    return self;
  }

  streamStandIn() {
    const methods = ['setEncoding', 'resume', 'pause'];
    return this.emitter(this.stream(), ['data', 'end'], methods, { fd: () => 0 });
  }

  interfaceStandIn(real) {
    const question = (prompt, callback) => real.question(prompt, this.listener(callback));
    const iterator = once(() => this.iteratorStandIn(real[Symbol.asyncIterator]()));
    return this.emitter(real, ['line', 'close'], ['close'], {
      question: () => this.run.function(question),
      [Symbol.asyncIterator]: () => this.run.function(iterator),
    });
  }

  iteratorStandIn(real) {
    const { make } = this.run;
    const advance = (name) => () =>
      new make.Promise((resolve) => {
        real[name]().then(({ value, done }) => resolve(make.step(value, done)), giveUp);
      });
    const self = this.run.standIn(real, {
      next: () => this.run.function(advance('next')),
      return: () => this.run.function(advance('return')),
      [Symbol.asyncIterator]: () => this.run.function(() => self),
    });
    return self;
  }
}

module.exports = { Stdin };
