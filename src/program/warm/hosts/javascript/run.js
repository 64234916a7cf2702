// One run of the program: its context, and the stand-ins through which it reaches Node.
// No object of the host's gets into the context, so nothing can be left on one.
'use strict';

const util = require('util');
const vm = require('vm');

let isSpoiled = false;

/** Ends the host, so that the input is run cold. */
function giveUp() {
  // With the stack full the call can fail, and the program could catch that.
  isSpoiled = true;
  process.reallyExit(1);
}

process.on('beforeExit', () => isSpoiled && giveUp());

const MAKERS = new vm.Script(`({
  global: globalThis,
  function: (call) => function (...args) { return call(args); },
  object: () => ({}),
  array: (...items) => items,
  step: (value, done) => ({ value, done }),
  Promise,
  Uint8Array,
})`);

const namesByPrototype = new Map();

/** The names that an object has, and inherits from anything but `Object`. */
function namesOf(real) {
  const parent = Object.getPrototypeOf(real);
  if (parent === null || parent === Object.prototype) return Reflect.ownKeys(real);
  if (!namesByPrototype.has(parent)) namesByPrototype.set(parent, namesOf(parent));
  return [...Reflect.ownKeys(real), ...namesByPrototype.get(parent)];
}

class Run {
  hasExited = false;

  constructor() {
    // An ordinary global object is faster, where this Node has one to offer.
    this.context = vm.createContext(vm.constants && vm.constants.DONT_CONTEXTIFY);
    this.make = MAKERS.runInContext(this.context);
    this.trap = this.function(giveUp);
  }

  /** A function of the program's own context. Any error in `body` spoils the run. */
  function(body) {
    return this.make.function((args) => {
      let result;
      try {
        if (!this.hasExited) result = Reflect.apply(body, null, args);
      } catch {
        giveUp();
      }
      if (this.hasExited) throw 'exit';
      return result;
    });
  }

  /** A function that Node can call in place of the program's. `convert` maps its arguments. */
  callback(own, self, convert = (value) => (value ? giveUp() : value)) {
    if (typeof own !== 'function') giveUp();
    return (...values) => {
      try {
        if (!this.hasExited) Reflect.apply(own, self, values.map(convert));
      } catch {
        if (!this.hasExited) giveUp();
      }
    };
  }

  /** Makes it spoil the run to read or write these names of `object`. */
  forbid(object, names) {
    const descriptor = { get: this.trap, set: this.trap, enumerable: true, configurable: true };
    for (const name of names) Object.defineProperty(object, name, descriptor);
  }

  /**
   * Stands in for `real`. Each of `makers` makes one member, when that is first read. To use any
   * other member, or to replace one, spoils the run.
   */
  standIn(real, makers, object = this.make.object()) {
    this.forbid(object, [...namesOf(real), util.inspect.custom]);
    for (const name of Reflect.ownKeys(makers)) {
      const get = this.function(once(makers[name]));
      Object.defineProperty(object, name, { get, set: this.trap, enumerable: true });
    }
    return object;
  }
}

/** `make`, which is called at most once. */
function once(make) {
  let made = null;
  return () => (made = made || { value: make() }).value;
}

module.exports = { Run, giveUp, once };
