// The page's data, and which of it the filters let through.

const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
for (const row of data.rows) {
  row.cells = Object.fromEntries([...row.cells].map((glyph, at) => [row.first + at, glyph]));
  row.new = new Set(row.new);
}

// Text enters the page as text nodes. Only `markup` takes HTML, which the templates have escaped.
function html(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}
const markup = text => Object.assign(html('div', {}), {innerHTML: text ?? ''});
const markOf = (row, column) => data.marks[row.cells[column]];
const isTrouble = (row, column) => column in row.cells && !['pass', 'none'].includes(markOf(row, column).tone);
const chip = mark => html('span', {class: 'chip ' + mark.tone}, mark.glyph + ' ' + mark.label);

// Without capitals and accents, so that `zoe` finds `Zoë`.
const STROKED = {ł: 'l', ø: 'o', đ: 'd', ð: 'd', ħ: 'h', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th'};
const plain = text => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/./gu, letter => STROKED[letter] ?? letter);

// A whole name picks just its bearer. Only a text that is nobody's name is sought inside the names.
function matching(all, nameOf, typed) {
  const wanted = plain(typed);
  const tests = [
    name => name === typed,
    name => plain(name) === wanted || plain(name).endsWith('/' + wanted),
    name => plain(name).includes(wanted),
  ];
  if (!typed) return all;
  for (const test of tests) {
    const found = all.filter(one => test(nameOf(one)));
    if (found.length > 0) return found;
  }
  return [];
}

// The rows and columns that the filters leave, and a test for the cells that they ask for.
function select({contestant, case: name, puzzle, show}) {
  let rows = matching(data.rows, row => row.name, contestant.trim());
  let columns = [...data.columns.keys()].filter(column => !puzzle || data.columns[column].puzzle === puzzle);
  columns = matching(columns, column => data.columns[column].case, name.trim());
  const tests = {
    '': (row, column) => column in row.cells,
    failing: isTrouble,
    new: (row, column) => row.new.has(column),
  };
  const isWanted = Object.hasOwn(tests, show) ? tests[show] : (row, column) => markOf(row, column)?.label === show;
  const isAbsent = row => ['', 'failing'].includes(show) && !name.trim() && row.absent.some(own => !puzzle || own === puzzle);
  if (show || name.trim() || puzzle) rows = rows.filter(row => isAbsent(row) || columns.some(column => isWanted(row, column)));
  if (show) columns = columns.filter(column => rows.some(row => isWanted(row, column)));
  return {rows, columns, isWanted};
}

// A program's failures with its commonest verdict, among those that the filters leave, if they leave any.
// Of two verdicts that are as common, the worse counts.
function usualFailures(row, puzzle, {columns, isWanted}) {
  const all = row.troubles[puzzle] ?? [], isShown = new Set(columns), byGlyph = new Map();
  const shown = all.filter(column => isShown.has(column) && isWanted(row, column));
  for (const column of shown.length > 0 ? shown : all) {
    if (!byGlyph.has(row.cells[column])) byGlyph.set(row.cells[column], []);
    byGlyph.get(row.cells[column]).push(column);
  }
  const gravity = glyph => '✗TMORC'.indexOf(glyph);
  const ranked = [...byGlyph].sort(([one, own], [other, others]) => others.length - own.length || gravity(other) - gravity(one));
  return byGlyph.get('!') ?? ranked[0]?.[1] ?? [];
}

function drawScoreboard(selection) {
  const {rows} = selection, shown = new Set(rows);
  [...byId('scoreboard').tBodies[0].rows].forEach((line, at) => line.hidden = !shown.has(data.rows[at]));
  for (const button of byId('scoreboard').querySelectorAll('tr:not([hidden]) button')) {
    const row = data.rows[button.dataset.row], mark = markOf(row, usualFailures(row, button.dataset.puzzle, selection)[0]);
    if (mark) Object.assign(button, {className: 'chip ' + mark.tone, textContent: mark.glyph + ' ' + mark.label});
  }
  byId('no-match').hidden = rows.length > 0;
}

const TONES = ['pass', 'fail', 'limit', 'crash', 'other', 'none'];
const marks = Object.values(data.marks).sort((left, right) => TONES.indexOf(left.tone) - TONES.indexOf(right.tone));
const MAX_SUGGESTIONS = 1000;
const suggestions = names => names.slice(0, MAX_SUGGESTIONS).map(value => html('option', {value}));
byId('filters').elements.show.append(...marks.map(mark => html('option', {}, mark.label)));
byId('contestants').append(...suggestions(data.rows.map(row => row.name)));
byId('cases').append(...suggestions(data.columns.map(column => column.case)));
