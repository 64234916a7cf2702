// Shows one failure: in a dialog, and in a list where a page has one contestant or a stress run.

const byId = id => document.getElementById(id);
for (const row of data.rows) row.cells = [...row.cells];
const chip = mark => html('span', {class: 'chip ' + mark.tone}, mark.glyph + ' ' + mark.label);

function drawDiagnosis(row, puzzle) {
  const {mistakes = [], compared} = row.diagnoses[puzzle] ?? {};
  return mistakes.length > 0 && html('div', {class: 'diagnosis'},
    mistakes.flatMap(mistake => [
      html('p', {}, html('strong', {}, 'Likely mistake: ' + mistake.summary + '.')),
      html('p', {}, 'Rule: ' + mistake.rule),
      html('p', {}, 'Hint: ' + mistake.hint)]),
    html('small', {}, 'This explains all ' + compared + ' of the outputs that were compared.'));
}

function drawDiff(diff, isFileWrong) {
  const tones = isFileWrong ? {'-': 'fail', '+': 'pass'} : {'-': 'pass', '+': 'fail'};
  return html('pre', {class: 'diff', tabindex: 0}, diff.trimEnd().split('\n').map(line => html('span', {class: tones[line[0]] ?? ''}, line)));
}

function drawFailure(row, column, withDiagnosis) {
  if (!row.details[column]) return html('p', {}, 'The details are left out to keep this page small; report.json has them.');
  const [at, milliseconds, kibibytes] = row.details[column], detail = data.details[at];
  const input = data.inputs[data.stress ? at : column], mark = data.marks[row.cells[column]];
  const block = text => html('pre', {tabindex: 0}, text);
  const titled = (title, node) => [html('h3', {}, title), node];
  const message = detail.message ?? '';
  const isFileWrong = data.reference || mark.tone === 'other';
  const sides = isFileWrong ? '(- expected file, + reference solver)' : '(- expected, + got)';
  return html('div', {},
    withDiagnosis && mark.tone !== 'other' && drawDiagnosis(row, data.columns[column].puzzle),
    html('div', {class: 'evidence'},
      html('div', {},
        titled('What went wrong', message.includes('\n') ? block(message)
          : html('ul', {}, [...detail.differences, message, ...detail.notes].map(sentence => html('li', {}, sentence)))),
        detail.diff && titled('Output ' + sides, drawDiff(detail.diff, isFileWrong)),
        detail.stderr && titled('Standard error', block(detail.stderr)),
        input && html('details', data.stress ? {open: ''} : {}, html('summary', {}, 'Input'), block(input)),
        milliseconds !== null && html('small', {}, milliseconds + ' ms of CPU time, ' + Math.ceil(kibibytes / 1024) + ' MiB of memory')),
      detail.picture && drawBoard(detail.picture)));
}

function openFailure(row, column) {
  const {puzzle, case: name} = data.columns[column], failures = row.failures[puzzle] ?? [];
  byId('failure-title').replaceChildren(row.name + ' · ' + (data.stress ? puzzle : name) + ' ', chip(data.marks[row.cells[column]]));
  byId('failure-body').replaceChildren(drawFailure(row, column, true));
  byId('next-failure').hidden = failures.length < 2;
  byId('next-failure').onclick = () => openFailure(row, failures[(failures.indexOf(column) + 1) % failures.length]);
  if (!byId('failure').open) byId('failure').showModal();
}

byId('failure').addEventListener('click', event => {
  const box = byId('failure').getBoundingClientRect();
  if (event.target === byId('failure') && (event.clientX < box.left || event.clientX > box.right)) byId('failure').close();
});
byId('scoreboard').addEventListener('click', ({target: {dataset}}) => {
  const row = data.rows[dataset.row];
  if (row) openFailure(row, row.failures[dataset.puzzle][0]);
});

function listFailures() {
  const PAGE = 300;
  const entries = data.rows.flatMap(row => Object.entries(row.failures).flatMap(([puzzle, columns]) => {
    // A program that does not compile fails every case in the same way.
    const isUnbuilt = row.cells[columns[0]] === 'C';
    return columns.slice(0, isUnbuilt ? 1 : undefined).map((column, turn) => ({row, puzzle, column, turn, isUnbuilt}));
  }));
  // Each program's smallest failure carries its diagnosis, so those come first.
  entries.sort((left, right) => Math.sign(left.turn) - Math.sign(right.turn));
  const drawEntry = ({row, puzzle, column, turn, isUnbuilt}) => {
    const title = data.stress || isUnbuilt ? row.name + ' · ' + puzzle : data.columns[column].case;
    const entry = html('details', {}, html('summary', {}, title + ' ', chip(data.marks[row.cells[column]])));
    const unfold = () => entry.children.length > 1 || entry.append(drawFailure(row, column, turn === 0));
    entry.addEventListener('toggle', unfold);
    if (turn === 0 && data.rows.length <= 30) {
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
  byId('more-failures').onclick = showMore;
  showMore();
}
if (data.stress || data.rows.length === 1) listFailures();
