const find = (id) => document.getElementById(id);
const say = (text) => () => (find('status').textContent = text);
const make = (tag, attributes, ...children) => {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
};
const closeMenus = () =>
  document.querySelectorAll('[role=menu]').forEach((menu) => (menu.hidden = true));

function item(label, action, attributes = {}) {
  const button = make('button', { role: 'menuitem', ...attributes }, label);
  button.onclick = () => {
    closeMenus();
    action(button);
  };
  return button;
}

function menu(label, items, fill) {
  const list = make('div', { role: 'menu', hidden: '' }, ...items);
  const entry = make('button', { role: 'menuitem', 'aria-haspopup': 'menu' }, label);
  entry.onclick = () => {
    for (const other of document.querySelectorAll('[role=menu]'))
      other.hidden ||= !other.contains(list);
    if (fill) list.replaceChildren(fill());
    list.hidden = false;
  };
  return make('span', {}, entry, list);
}

function crash_in_handler() {
  throw new Error('about to crash');
}

function work() {
  const code = 'for (let i = 0; i < 3e8; i++); setTimeout(() => postMessage(1), 300)';
  new Worker(URL.createObjectURL(new Blob([code]))).onmessage = say('worked');
}

document.querySelector('[role=menubar]').append(
  menu('Window', [
    item('Modal', () => {
      find('question').returnValue = '';
      find('question').showModal();
    }),
    item('Modeless', () => find('finder').show()),
    item('Open', () => make('input', { type: 'file' }).click()),
    item('Quit', () => window.close()),
  ]),
  menu('Edit', [
    item('Never', () => {}, { disabled: '' }),
    item('Wrap', (box) => (box.ariaChecked = box.ariaChecked !== 'true'), {
      role: 'menuitemcheckbox',
      'aria-checked': false,
    }),
    menu('More', [item('Deep', say('deep'))]),
    menu('Recent', [], () => item('Latest', say('latest'))),
  ]),
  menu('Time', [
    item('Soon', () => setTimeout(say('soon'), 300)),
    item('Much later', () => setTimeout(say('much later'), 60000)),
    item('Worker', work),
    item('Date', () => say(new Date().toISOString().replace('T', ' ').slice(0, 19))()),
    item('Spin', () => {
      say('spinning')();
      setInterval(() => {}, 0);
    }),
    item('Crash', crash_in_handler),
    item('Hang', () => {
      for (;;);
    }),
  ]),
);
addEventListener('keydown', (event) => event.key === 'Escape' && closeMenus());

let presses = 0;
find('press').onclick = () => say(++presses)();
find('question').onclose = () => say(find('question').returnValue ? 'answered' : 'not answered')();
for (const button of document.querySelectorAll('[data-says]'))
  button.onclick = say(button.dataset.says);
const tabs = document.querySelectorAll('[role=tab]');
for (const chosen of tabs) {
  chosen.onclick = () => {
    for (const tab of tabs) {
      tab.ariaSelected = tab === chosen;
      find(tab.getAttribute('aria-controls')).hidden = tab !== chosen;
    }
  };
}
