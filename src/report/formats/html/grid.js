// The grid of contestants by cases. Only a few thousand cells are drawn at a time, which keeps it quick.

const MAX_COLUMNS = 400, CELLS_AT_A_TIME = 7000;
const grid = byId('grid');

function drawGrid() {
  grid.replaceChildren(drawHead(selection.columns.slice(0, MAX_COLUMNS)), html('tbody', {}));
  drawMoreRows();
  grid.querySelector('td')?.setAttribute('tabindex', 0);
}

function drawHead(columns) {
  const spans = new Map();
  for (const column of columns) spans.set(data.columns[column].puzzle, (spans.get(data.columns[column].puzzle) ?? 0) + 1);
  const title = column => {
    const {puzzle, case: name} = data.columns[column];
    return html('th', {scope: 'col', title: name}, html('span', {}, name.startsWith(puzzle + '/') ? name.slice(puzzle.length + 1) : name));
  };
  return html('thead', {},
    html('tr', {class: 'group'}, html('th', {class: 'corner'}), [...spans].map(([puzzle, span]) => html('th', {colspan: span, class: 'puzzle'}, puzzle))),
    html('tr', {}, html('th', {class: 'corner', scope: 'col'}, 'Contestant'), columns.map(title)));
}

function drawMoreRows() {
  const {rows} = selection, columns = selection.columns.slice(0, MAX_COLUMNS);
  const body = grid.tBodies[0], from = body.rows.length;
  const drawCell = row => column => {
    const {glyph, label, tone} = markOf(row, column), isNew = row.new.has(column);
    const said = isNew ? label + ', new' : label;
    return html('td', {class: isNew ? tone + ' new' : tone, title: data.columns[column].case + ': ' + said, 'aria-label': said}, glyph);
  };
  const batch = rows.slice(from, from + Math.ceil(CELLS_AT_A_TIME / (columns.length + 1)));
  body.append(...batch.map(row => html('tr', {}, html('th', {scope: 'row', title: row.name}, html('bdi', {}, row.name)), columns.map(drawCell(row)))));
  byId('more-rows').hidden = body.rows.length === rows.length;
  byId('grid-status').textContent = rows.length === 0 || columns.length === 0 ? 'Nothing matches these filters.'
    : `Showing ${body.rows.length} of ${data.rows.length} contestants and ${columns.length} of ${data.columns.length} cases. `
      + (selection.columns.length > columns.length ? 'Filter by case to see the others. ' : '') + 'Select a failure to open it.';
}

function focusCell(cell) {
  grid.querySelector('td[tabindex]')?.removeAttribute('tabindex');
  cell.setAttribute('tabindex', 0);
  cell.focus();
}

function openCell(cell) {
  if (!cell.matches('td:not(.pass, .none)')) return;
  openFailure({row: selection.rows[cell.parentNode.sectionRowIndex], column: selection.columns[cell.cellIndex - 1]});
}

if (grid) {
  grid.addEventListener('click', ({target}) => {
    if (target.matches('td')) focusCell(target);
    openCell(target);
  });
  grid.addEventListener('keydown', event => {
    const cell = event.target, step = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]}[event.key];
    if (!step && event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    if (!step) return openCell(cell);
    const next = grid.tBodies[0].rows[cell.parentNode.sectionRowIndex + step[0]]?.cells[cell.cellIndex + step[1]];
    if (next?.matches('td')) focusCell(next);
  });
  byId('more-rows').onclick = drawMoreRows;
  byId('legend').append(...marks.map(chip));
}
