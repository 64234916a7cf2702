// Shows one failure: in a dialog, and in a list where a page has no grid or only one contestant.

// The failures that the filters leave, in each program's own order. `current` is never left out.
function failuresOf({rows, columns, isWanted}, current) {
  const isShown = new Set(columns);
  return rows.flatMap(row => Object.values(row.troubles).flatMap(troubles => {
    const own = troubles.filter(column => isShown.has(column) && isWanted(row, column));
    const isCurrent = column => row === current?.row && column === current.column;
    // A program that does not compile fails every case in the same way.
    const isUnbuilt = row.cells[own[0]] === 'C';
    return (isUnbuilt ? [own.find(isCurrent) ?? own[0]] : own).map((column, turn) => ({row, column, turn, isUnbuilt}));
  }));
}

function whyNoDetails(mark) {
  if (mark?.tone === 'pass') return 'In this run, the program passes this case.';
  if (mark?.glyph === 'N') return data.why_not_run;
  if (mark && mark.tone !== 'none') return 'The details are left out to keep this page small; report.json has them.';
  return 'This run has no result for that.';
}

// A selection that is copied by hand may lose the last newline, and then not fail.
function addCopyButton(fold) {
  const text = fold?.querySelector('pre')?.textContent;
  if (!text || !navigator.clipboard) return;
  const button = html('button', {class: 'action copy'}, 'Copy');
  const say = word => () => button.textContent = word;
  button.onclick = () => navigator.clipboard.writeText(text).then(say('Copied'), say('It could not be copied'));
  fold.append(button);
}

function drawFailure({row, column}, withDiagnosis) {
  if (!row.links[column]) return html('p', {}, whyNoDetails(markOf(row, column)));
  const [card, milliseconds, kibibytes] = row.links[column];
  const {puzzle} = data.columns[column], {glyph} = markOf(row, column);
  const diagnosis = row.diagnoses.find(one => one.columns.includes(column));
  const node = html('div', {},
    diagnosis && (withDiagnosis || diagnosis.columns[0] === column) && markup(diagnosis.html),
    markup(data.cards[card]),
    glyph !== 'C' && markup(data.cases[data.stress ? card : column]),
    markup(row.sources[puzzle]),
    milliseconds !== null && html('small', {}, `${milliseconds} ms of CPU time, ${Math.ceil(kibibytes / 1024)} MiB of memory`));
  node.querySelector('.expected')?.toggleAttribute('open', !node.querySelector('.diff'));
  addCopyButton(node.querySelector('.input'));
  return node;
}

const chipsOf = ({row, column}) => [
  ' ', column in row.cells && chip(markOf(row, column)),
  row.new.has(column) && html('span', {class: 'chip new'}, 'new'),
  data.columns[column].hidden && html('span', {class: 'chip other'}, 'hidden'),
];

function drawDialog(failure, selection) {
  const dialog = byId('failure');
  if (!failure) return dialog.close();
  const {puzzle, case: name} = data.columns[failure.column];
  const title = [html('bdi', {}, failure.row.name), ' · ', html('bdi', {}, data.stress ? puzzle : name), chipsOf(failure)];
  byId('failure-title').replaceChildren(html('span', {}, ...title));
  byId('failure-body').replaceChildren(drawFailure(failure, true));

  const all = failuresOf(selection, failure);
  const at = all.findIndex(({row, column}) => row === failure.row && column === failure.column);
  byId('failure-place').textContent = at < 0 ? '' : `${at + 1} of ${all.length}`;
  for (const [id, step] of [['previous-failure', -1], ['next-failure', 1]]) {
    byId(id).hidden = at < 0 || all.length < 2;
    byId(id).onclick = () => openFailure(all.at((at + step) % all.length));
  }
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}

function drawList(selection) {
  const PAGE = 300, MAX_OPEN = 30;
  const entries = failuresOf(selection).filter(({row, column}) => markOf(row, column).tone !== 'other');
  const urgency = ({row, column, turn}) => (row.new.has(column) ? 0 : 2) + Math.sign(turn);
  entries.sort((left, right) => urgency(left) - urgency(right));
  const drawEntry = (failure, at) => {
    const {row, column, turn, isUnbuilt} = failure, {puzzle, case: name} = data.columns[column];
    const parts = data.stress || isUnbuilt ? [row.name, puzzle] : data.by_folder ? [row.name, name] : [name];
    const link = html('a', {href: addressOf({...readAddress(), ...placeOf(failure)}), title: 'A link to this failure'}, 'link');
    const entry = html('details', {}, html('summary', {}, html('bdi', {}, parts.join(' · ')), chipsOf(failure), ' ', link));
    const unfold = () => entry.children.length > 1 || entry.append(drawFailure(failure, turn === 0));
    entry.addEventListener('toggle', unfold);
    if (byId('failure-list').children.length + at < MAX_OPEN && (turn === 0 || row.new.has(column))) {
      unfold();
      entry.open = true;
    }
    return entry;
  };
  const showMore = () => {
    byId('failure-list').append(...entries.splice(0, PAGE).map(drawEntry));
    byId('more-failures').hidden = entries.length === 0;
  };
  byId('failures').hidden = entries.length === 0;
  byId('failure-list').replaceChildren();
  byId('more-failures').onclick = showMore;
  showMore();
}

// A click closes the dialog only if it both began and ended outside, so dragging a selection does not.
function isOutside({target, clientX: x, clientY: y}) {
  const box = byId('failure').getBoundingClientRect();
  return target === byId('failure') && (x < box.left || x > box.right || y < box.top || y > box.bottom);
}
let beganOutside = false;
byId('failure').addEventListener('pointerdown', event => beganOutside = isOutside(event));
byId('failure').addEventListener('click', event => beganOutside && isOutside(event) && byId('failure').close());
byId('close-failure').onclick = () => byId('failure').close();

byId('scoreboard').addEventListener('click', ({target: {dataset}}) => {
  const row = data.rows[dataset.row];
  if (!row) return;
  const [column] = usualFailures(row, dataset.puzzle, selection);
  if (column !== undefined) openFailure({row, column});
});
