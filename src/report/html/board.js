// Draws a board as SVG. Text only ever enters the page as text nodes, never as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(child => child || child === 0));
  return node;
}
const SVG = 'http://www.w3.org/2000/svg';
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

const SIDE = 40;

function corner(drawing, cell) {
  return {x: cell % drawing.width * SIDE, y: Math.floor(cell / drawing.width) * SIDE};
}

function square({x, y}, inset, attributes) {
  const side = SIDE - 2 * inset;
  return svg('rect', {x: x + inset, y: y + inset, width: side, height: side, rx: 4, ...attributes});
}

// Adds one cell's squares to `shapes`, and its texts to `labels`.
function drawSquare(drawing, cell, face, shapes, labels) {
  const place = corner(drawing, cell);
  const label = (across, down, attributes, text) =>
    labels.push(svg('text', {x: place.x + across, y: place.y + down, ...attributes}, text));
  const background = drawing.backgrounds.find(({key}) => key === drawing.background_keys[cell]);
  const hasPiece = face !== ' ';

  shapes.push(square(place, 1, background ? {style: 'fill:' + background.colour} : {}));
  if (hasPiece) {
    const kind = drawing.framed.includes(cell) ? 'fresh' : 'filled';
    shapes.push(square(place, background ? 5 : 2, {class: kind}));
    label(20, background ? 22 : 27, {class: 'face'}, face);
  }
  if (background) {
    label(20, hasPiece ? 33 : 24, {class: hasPiece ? 'small' : '', 'font-size': 13}, background.label);
  }
  const step = drawing.path.indexOf(cell);
  if (drawing.is_path_numbered && step >= 0) label(9, 11, {class: 'small'}, String(step + 1));
}

function drawBoard(drawing) {
  const faces = [...drawing.faces];
  const shapes = [];
  const labels = [];
  faces.forEach((face, cell) => drawSquare(drawing, cell, face, shapes, labels));
  const centres = drawing.path.map(cell => corner(drawing, cell)).map(({x, y}) => [x + SIDE / 2, y + SIDE / 2]);
  const line = svg('polyline', {points: centres.join(' ')});

  const width = drawing.width * SIDE;
  const height = faces.length / drawing.width * SIDE;
  const attributes = {
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'aria-label': 'The board. ' + drawing.caption,
    style: `max-width:${Math.min(width * 1.5, 480 * width / height)}px`,
  };
  return html('figure', {}, svg('svg', attributes, shapes, line, labels), html('figcaption', {}, drawing.caption));
}
