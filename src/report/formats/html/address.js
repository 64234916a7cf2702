// The filters and the open failure live in the address, and the page is drawn from that alone.
// So a link, a reload and Back all show the same.

const FILTERS = ['contestant', 'case', 'puzzle', 'show'];
// The open failure's contestant, and its case or, in a stress run, its puzzle.
const CLOSED = {open: '', on: ''};
const filters = byId('filters');
let selection, drawnFilters;

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries([...FILTERS, ...Object.keys(CLOSED)].map(key => [key, given.get(key) ?? '']));
}
const addressOf = state => '#' + new URLSearchParams(Object.entries(state).filter(([, value]) => value));
const keyOf = column => data.columns[column][data.stress ? 'puzzle' : 'case'];
const placeOf = ({row, column}) => ({open: row.name, on: keyOf(column)});

function failureAt({open, on}) {
  const row = data.rows.find(row => row.name === open);
  // A link may be older than the run, and lead to a case that is passed now.
  const column = row && [...Object.values(row.troubles).flat(), ...data.columns.keys()].find(column => keyOf(column) === on);
  return column === undefined ? undefined : {row, column};
}

function draw() {
  const state = readAddress(), wanted = JSON.stringify(FILTERS.map(name => state[name]));
  for (const name of FILTERS) {
    if (filters.elements[name].value !== state[name]) filters.elements[name].value = state[name];
  }
  if (wanted !== drawnFilters) {
    drawnFilters = wanted;
    selection = select(state);
    drawScoreboard(selection);
    if (grid) drawGrid();
    if (!grid || data.rows.length === 1) drawList(selection);
  }
  drawDialog(failureAt(state), selection);
}

// Changes of one kind in a row, such as the letters of a name, are one step for Back.
function go(changes, kind) {
  const method = history.state === kind ? 'replaceState' : 'pushState';
  history[method](kind, '', addressOf({...readAddress(), ...changes}));
  draw();
}

function openFailure(failure) {
  if (!byId('failure').open) return go(placeOf(failure), 'open');
  history.replaceState(history.state, '', addressOf({...readAddress(), ...placeOf(failure)}));
  draw();
}

byId('failure').addEventListener('close', () => {
  if (byId('failure').open || !failureAt(readAddress())) return;
  if (history.state === 'open') return history.back();
  history.replaceState(null, '', addressOf({...readAddress(), ...CLOSED}));
});
filters.addEventListener('input', ({target}) => go({[target.name]: target.value}, target.name));
filters.addEventListener('submit', event => event.preventDefault());
for (const event of ['hashchange', 'popstate', 'pageshow']) addEventListener(event, draw);
draw();
