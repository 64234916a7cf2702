// Shows one failure: in a dialog, and in a list where a page has one contestant or a stress run.

const byId = id => document.getElementById(id);
for (const row of data.rows) row.cells = Object.fromEntries([...row.cells].map((glyph, at) => [row.first + at, glyph]));
const chip = mark => html('span', {class: 'chip ' + mark.tone}, mark.glyph + ' ' + mark.label);

function drawDiagnosis(diagnosis) {
  const drawMistake = ({headline, rule, hint}) =>
    [html('p', {}, html('strong', {}, headline)), html('p', {}, rule), html('p', {}, hint)];
  return html('div', {class: 'diagnosis'},
    diagnosis.mistakes.flatMap(drawMistake),
    html('small', {}, diagnosis.conclusion));
}

function drawDiff({text, wrong}) {
  const tones = wrong === 'file' ? {'-': 'fail', '+': 'pass'} : {'-': 'pass', '+': 'fail'};
  const drawLine = line => html('span', {class: tones[line[0]] ?? ''}, line);
  return html('pre', {class: 'diff', tabindex: 0}, text.trimEnd().split('\n').map(drawLine));
}

const block = text => html('pre', {tabindex: 0}, text);
const titled = (title, ...nodes) => [html('h3', {}, title), ...nodes];

function drawSentences(card) {
  // A compiler's message keeps its layout.
  const isLong = card.message.includes('\n');
  const sentences = [...card.differences, !isLong && card.message, card.credit, card.note, card.reproduce].filter(Boolean);
  return [isLong && block(card.message), html('ul', {}, sentences.map(sentence => html('li', {}, sentence)))];
}

function drawFailure(row, column, withDiagnosis) {
  if (!row.links[column]) {
    return html('p', {}, 'The details are left out to keep this page small; report.json has them.');
  }
  const [index, milliseconds, kibibytes] = row.links[column];
  const card = data.cards[index];
  const input = data.inputs[data.stress ? index : column];
  const diagnosis = row.diagnoses[data.columns[column].puzzle];
  const isUnjudged = data.marks[row.cells[column]].tone === 'other';
  const usage = `${milliseconds} ms of CPU time, ${Math.ceil(kibibytes / 1024)} MiB of memory`;
  return html('div', {},
    withDiagnosis && !isUnjudged && diagnosis && drawDiagnosis(diagnosis),
    html('div', {class: 'evidence'},
      html('div', {},
        titled('What went wrong', ...drawSentences(card)),
        card.diff && titled('Output ' + card.diff.legend, drawDiff(card.diff)),
        card.output && titled('Output', block(card.output)),
        card.stderr && titled('Standard error', block(card.stderr)),
        input && html('details', data.stress ? {open: ''} : {}, html('summary', {}, 'Input'), block(input)),
        milliseconds !== null && html('small', {}, usage)),
      card.drawing && drawBoard(card.drawing)));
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
    const owner = data.by_folder ? row.name + ' · ' : '';
    const title = data.stress || isUnbuilt ? row.name + ' · ' + puzzle : owner + data.columns[column].case;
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
if (data.stress || data.by_folder || data.rows.length === 1) listFailures();
