/** guidart's roles, by ARIA's. @type {Record<string, string>} */
const byAriaRole = {
  button: 'button',
  link: 'link',
  checkbox: 'check box',
  switch: 'check box',
  radio: 'radio button',
  menuitem: 'menu item',
  menuitemcheckbox: 'check menu item',
  menuitemradio: 'radio menu item',
  tab: 'tab',
  option: 'row',
  treeitem: 'row',
  combobox: 'button',
  slider: 'slider',
  spinbutton: 'spin box',
  progressbar: 'progress bar',
  meter: 'progress bar',
};

/** @type {Record<string, string>} */
const byInputType = {
  hidden: '',
  button: 'button',
  submit: 'button',
  reset: 'button',
  image: 'button',
  file: 'button',
  checkbox: 'check box',
  radio: 'radio button',
  range: 'slider',
  number: 'spin box',
};

/** @type {Record<string, string>} */
const byTag = {
  button: 'button',
  summary: 'toggle button',
  progress: 'progress bar',
  meter: 'progress bar',
  canvas: 'canvas',
  img: 'image',
  svg: 'image',
  video: 'custom',
  audio: 'custom',
  embed: 'custom',
  object: 'custom',
};

/** @type {Record<string, string>} */
const ariaRoleByTag = {
  nav: 'navigation',
  header: 'banner',
  footer: 'contentinfo',
  aside: 'complementary',
  ul: 'list',
  ol: 'list',
  li: 'listitem',
  table: 'table',
  tr: 'row',
  article: 'article',
  fieldset: 'group',
  dialog: 'dialog',
};

export const controls =
  'a[href],button,input:not([type=hidden]),select,textarea,summary,[contenteditable],' +
  Object.keys(byAriaRole)
    .map((role) => `[role=${role}]`)
    .join();

/** @param {Element} element */
export function ariaRoleOf(element) {
  return element.getAttribute('role')?.split(' ')[0] || (ariaRoleByTag[element.localName] ?? '');
}

/**
 * @param {import('./dom.js').Tag} element
 * @param {string} ariaRole
 * @returns {string} Empty for an element that only holds others or text.
 */
export function roleOf(element, ariaRole) {
  const tag = element.localName;
  if (tag === 'input') return byInputType[element.type] ?? 'text field';
  if (tag === 'textarea') return 'text area';
  if (tag === 'select') return element.multiple || element.size > 1 ? 'list' : 'combo box';
  if ((element.hasAttribute('contenteditable') || tag === 'body') && element.isContentEditable) {
    const multiline = element.getAttribute('aria-multiline');
    return multiline === 'true' ||
      (multiline === null &&
        (tag === 'body' || element.offsetHeight > 45 || element.querySelector('p,div')))
      ? 'text area'
      : 'text field';
  }
  if (ariaRole === 'combobox' && element.querySelector('input')) return '';
  const role =
    byAriaRole[ariaRole] ??
    byTag[tag] ??
    (tag === 'a' && element.hasAttribute('href') ? 'link' : '');
  return role === 'button' && element.hasAttribute('aria-pressed') ? 'toggle button' : role;
}

/** @param {string} role */
export const isField = (role) => /^(text |spin|combo|list|slider)/.test(role);

/** @param {string} role */
export const isControl = (role) =>
  isField(role) || /(button|item|box|link|tab|row|^menu)$/.test(role);
