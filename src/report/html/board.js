// Draws a board as SVG. Text only ever enters the page as text nodes, never as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(child => child || child === 0));
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

function drawBoard(picture) {
  const SIDE = 40, faces = [...picture.faces];
  const corner = cell => [cell % picture.width * SIDE, Math.floor(cell / picture.width) * SIDE];
  const isDice = picture.fresh.length === 0;
  const shapes = [], labels = [];
  faces.forEach((face, cell) => {
    const [x, y] = corner(cell), premium = 'lLwW'.indexOf(picture.premiums[cell] ?? '.');
    const name = ['2L', '3L', '2W', '3W'][premium], hasTile = face !== ' ';
    const inset = premium >= 0 ? 5 : 2;
    shapes.push(svg('rect', {x: x + 1, y: y + 1, width: SIDE - 2, height: SIDE - 2, rx: 4, class: 'premium-' + premium}));
    if (hasTile) {
      const kind = picture.fresh.includes(cell) ? 'fresh' : 'tile';
      shapes.push(svg('rect', {x: x + inset, y: y + inset, width: SIDE - 2 * inset, height: SIDE - 2 * inset, rx: 4, class: kind}));
      labels.push(svg('text', {x: x + 20, y: y + (name ? 22 : 27), class: 'face'}, face));
    }
    if (name) labels.push(svg('text', {x: x + 20, y: y + (hasTile ? 33 : 24), class: hasTile ? 'small' : '', 'font-size': 13}, name));
    const step = picture.path.indexOf(cell);
    if (isDice && step >= 0) labels.push(svg('text', {x: x + 9, y: y + 11, class: 'small'}, String(step + 1)));
  });
  const line = svg('polyline', {points: picture.path.map(cell => corner(cell).map(edge => edge + SIDE / 2)).join(' ')});
  const width = picture.width * SIDE, height = faces.length / picture.width * SIDE;
  const key = [picture.caption, !isDice && 'New tiles have a dark frame.', picture.premiums && '2L and 3L multiply a tile; 2W and 3W a word.'];
  const caption = key.filter(Boolean).join(' ');
  const size = 'max-width:' + Math.min(width * 1.5, 480 * width / height) + 'px';
  return html('figure', {},
    svg('svg', {viewBox: [0, 0, width, height].join(' '), role: 'img', 'aria-label': 'The board. ' + caption, style: size}, shapes, line, labels),
    html('figcaption', {}, caption));
}
