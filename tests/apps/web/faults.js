// One fault for each thing that the driver must reach or see. The page chooses the scene, and
// switches its faults on. faults_qt.cpp is its twin.

/* global scene, faulty */

function add(html, parent = document.body) {
  parent.insertAdjacentHTML('beforeend', html);
  return parent.lastElementChild;
}
const label = (name) => add(`<p id="${name}">-</p>`);
/** Adds a label, and returns what writes the outcome of an event into it. */
function outcome(name) {
  const shown = label(name);
  return () => (shown.textContent = faulty ? 'wrong' : 'right');
}
const button = (text, onclick, parent) =>
  Object.assign(add(`<button>${text}</button>`, parent), { onclick });
const field = (name, html, parent) =>
  add(`<label>${name} ${html}</label>`, parent).lastElementChild;

function mouse() {
  const canvas = add('<canvas id="canvas" width="200" height="120"></canvas>');
  const [clicked, chosen] = [outcome('clicked'), outcome('chosen')];
  let start;
  canvas.onmousedown = (event) => (start = event.button === 0 && [event.offsetX, event.offsetY]);
  canvas.onmouseup = (event) => {
    if (!start) return;
    if (start[0] === event.offsetX) return clicked();
    const pen = canvas.getContext('2d');
    pen.strokeStyle = faulty ? 'blue' : 'black';
    pen.moveTo(...start);
    pen.lineTo(event.offsetX, event.offsetY);
    pen.stroke();
  };
  canvas.oncontextmenu = () => {
    const menu = add('<div role="menu" style="position: fixed; top: 50px; left: 300px"></div>');
    button('Mark', () => (menu.remove(), chosen()), menu);
    onkeydown = () => menu.remove();
    return false;
  };
  add('<div id="tile" style="width: 20px; height: 20px; background: grey"></div>').ondblclick =
    outcome('double-clicked');
}

function keys() {
  const tidied = label('tidied');
  const tidy = () => (tidied.textContent = 'yes');
  button('Tidy', tidy).ariaKeyShortcuts = 'Control+Shift+T';
  document.body.ariaKeyShortcuts = 'Control+Alt+K';
  const [unlisted, handled, escaped, closed, entered] = [
    'unlisted',
    'handled',
    'escaped',
    'closed',
    'entered',
  ].map(outcome);
  const question = add('<dialog aria-label="Question"></dialog>');
  onkeydown = (event) => {
    if (question.open) return;
    if (event.ctrlKey && event.key === 'T' && !faulty) tidy();
    if (event.ctrlKey && event.altKey && event.code === 'KeyK') unlisted();
    if (event.key === 'F7') handled();
  };
  question.onkeydown = (event) => {
    if (event.key !== 'Escape') return true;
    escaped();
    question.close();
    return false;
  };
  question.oncancel = closed;
  field('Answer', '<input>', question).onkeydown = (event) =>
    void (event.key === 'Enter' && event.target.value && entered());
  button('Ask', () => question.showModal());
}

function rows() {
  const table = add(`<table><tr><th>Name<tbody>
    <tr><td>Bread<td><input type="checkbox"><td contenteditable id="count">2
    <tr><td>Apple<td>3</table>`);
  table.querySelector('th').onclick = () => {
    const body = table.tBodies[1];
    if (!faulty) body.append(body.rows[0]);
  };
  table.tBodies[1].rows[0].cells[0].onclick = outcome('selected');
  table.querySelector('input').onchange = outcome('ticked');
  table.querySelector('#count').oninput = outcome('edited');
  add(`<details><summary>Fruit</summary><p id="fruit">${faulty ? 'Aple' : 'Apple'}</details>`);
}

function enabling() {
  const locked = (name) =>
    Object.assign(button(name, outcome(`${name.toLowerCase()}-done`)), { disabled: true });
  const text = field('Text', '<textarea></textarea>');
  const [quote, total, fire] = ['Quote', 'Total', 'Fire', 'Never'].map(locked);
  text.onselect = () => (quote.disabled = text.selectionStart === text.selectionEnd);
  let [count, stage] = [0, 0];
  button('Add', () => (total.disabled = ++count < 4));
  button('Load', () => (stage = Math.max(stage, 1)));
  button('Aim', () => (stage = stage === 1 ? 2 : stage));
  button('Arm', () => (fire.disabled = stage !== 2));
}

function inputs() {
  const name = field('Name', '<input value="Ann">');
  const age = field('Age', '<input value="30">');
  const copies = field('Copies', '<input type="number" min="1" max="20" value="5">');
  const paths = [
    [outcome('empty'), () => name.value === ''],
    [outcome('long'), () => name.value.length > 255],
    [outcome('non-latin'), () => name.value.includes('Ж')],
    [outcome('no-number'), () => /^[a-z]/i.test(age.value)],
    [outcome('least'), () => copies.value === '1'],
    [outcome('most'), () => copies.value === '20'],
  ];
  button('Submit', () => paths.forEach(([report, isTaken]) => isTaken() && report()));
}

function files() {
  const opened = label('opened');
  field('Open', '<input type="file" accept=".csv">').onchange = async (event) =>
    (opened.textContent = (await event.target.files[0].text()).slice(0, faulty ? 3 : 4));
  button('Save', () => {
    const href = URL.createObjectURL(new Blob([`total ${faulty ? 4 : 3}`]));
    Object.assign(document.createElement('a'), { href, download: 'saved.note' }).click();
    URL.revokeObjectURL(href);
  });
}

function looks() {
  const [font, colour] = [label('font'), label('colour')];
  button('Embolden', () => (font.style.fontWeight = faulty ? '' : 'bold'));
  button('Warn', () => (colour.style.color = faulty ? '#00ff00' : '#ff0000'));
  const rich = add('<div contenteditable aria-label="Rich">one</div>');
  button('Format', () => (rich.innerHTML = faulty ? 'one <b>two</b>' : 'one <i>two</i>'));
  const lamp = button('Lamp', () => {
    const sheet = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
    Object.assign(sheet.getContext('2d'), { fillStyle: faulty ? 'blue' : 'green' }).fillRect(
      0,
      0,
      8,
      8,
    );
    lamp.innerHTML = `Lamp<img src="${sheet.toDataURL()}">`;
  });
  button('Complain', () =>
    faulty ? console.error('no handle at', Date.now()) : console.warn('harmless'),
  );
  button('Recover', () => faulty || console.error('an old complaint'));
}

({ mouse, keys, rows, enabling, inputs, files, looks })[scene]();
