// The grid of contestants by cases. Only a few thousand cells are drawn at a time, which keeps it quick.

function setUpGrid(grid, filters) {
  const MAX_COLUMNS = 400, CELLS_AT_A_TIME = 7000;
  let rows = [], columns = [], matching = 0;

  function applyFilters() {
    const [contestant, name, verdict] = ['contestant', 'case', 'verdict'].map(field => filters.elements[field].value.trim());
    const has = (text, part) => text.toLowerCase().includes(part.toLowerCase());
    const wanted = glyph => verdict === 'failing' ? !['pass', 'none'].includes(data.marks[glyph].tone) : glyph === verdict;
    rows = data.rows.filter(row => has(row.name, contestant));
    columns = [...data.columns.keys()].filter(column => has(data.columns[column].case, name) || data.columns[column].puzzle === name);
    if (verdict) {
      rows = rows.filter(row => columns.some(column => wanted(row.cells[column])));
      columns = columns.filter(column => rows.some(row => wanted(row.cells[column])));
    }
    matching = columns.length;
    columns = columns.slice(0, MAX_COLUMNS);
    grid.replaceChildren(drawHead(), html('tbody', {}));
    drawMoreRows();
    grid.querySelector('td')?.setAttribute('tabindex', 0);
  }

  function drawHead() {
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
    const body = grid.tBodies[0], from = body.rows.length;
    const drawCell = row => column => {
      const mark = data.marks[row.cells[column]];
      return html('td', {class: mark.tone, title: data.columns[column].case + ': ' + mark.label, 'aria-label': mark.label}, mark.glyph);
    };
    const batch = rows.slice(from, from + Math.ceil(CELLS_AT_A_TIME / (columns.length + 1)));
    body.append(...batch.map(row => html('tr', {}, html('th', {scope: 'row', title: row.name}, row.name), columns.map(drawCell(row)))));
    byId('more-rows').hidden = body.rows.length === rows.length;
    byId('grid-status').textContent = rows.length === 0 || matching === 0 ? 'Nothing matches these filters.'
      : 'Showing ' + body.rows.length + ' of ' + data.rows.length + ' contestants and ' + columns.length + ' of ' + data.columns.length + ' cases. '
        + (matching > columns.length ? 'Filter by case to see the others. ' : '') + 'Select a failure to open it.';
  }

  function focusCell(cell) {
    grid.querySelector('td[tabindex]')?.removeAttribute('tabindex');
    cell.setAttribute('tabindex', 0);
    cell.focus();
  }

  function openCell(cell) {
    if (cell.matches('td:not(.pass, .none)')) openFailure(rows[cell.parentNode.sectionRowIndex], columns[cell.cellIndex - 1]);
  }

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
  filters.addEventListener('input', applyFilters);
  filters.addEventListener('submit', event => event.preventDefault());
  byId('more-rows').onclick = drawMoreRows;
  for (const button of document.querySelectorAll('[data-case]')) {
    button.onclick = () => {
      filters.reset();
      filters.elements.case.value = button.dataset.case;
      filters.elements.verdict.value = 'failing';
      applyFilters();
      filters.elements.case.focus();
      byId('results').scrollIntoView();
    };
  }

  const order = ['pass', 'fail', 'limit', 'crash', 'other', 'none'];
  const marks = Object.values(data.marks).sort((left, right) => order.indexOf(left.tone) - order.indexOf(right.tone));
  byId('legend').append(...marks.map(chip));
  filters.elements.verdict.append(...marks.map(mark => html('option', {value: mark.glyph}, mark.label)));
  applyFilters();
}
if (byId('grid')) setUpGrid(byId('grid'), byId('filters'));
