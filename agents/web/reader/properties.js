import { referredTo, tidy } from './dom.js';
import { ariaNameOf, captionOf, hintOf, textOf } from './names.js';
import { iconOf, pictureOf } from './pictures.js';
import { formatsOf, selectionIn } from './rich_text.js';
import { isField } from './roles.js';

/** @typedef {import('./items.js').Item} Item */

const mostOptions = 500;

/** Properties that an ARIA attribute gives, whatever the role. */
const ariaProperties = {
  'aria-pressed': 'checked',
  'aria-checked': 'checked',
  'aria-selected': 'selected',
  'aria-expanded': 'expanded',
  'aria-current': 'current',
  'aria-invalid': 'invalid',
  'aria-valuenow': 'value',
  'aria-valuetext': 'value',
  'aria-keyshortcuts': 'shortcut',
};

/** @param {Item} item */
function describeCommand({ element, properties, dormant }) {
  const isInput = element.localName === 'input';
  const isTick = isInput && /checkbox|radio/.test(element.type);
  const shown = !isInput
    ? textOf(element)
    : isTick || element.type === 'file'
      ? captionOf(element)
      : element.value || element.type;
  if (isTick) properties.checked = element.indeterminate ? 'mixed' : String(element.checked);
  if (element.files) properties.value = [...element.files].map((file) => file.name).join('\n');
  if (element.localName === 'summary')
    properties.checked = String(element.parentElement?.hasAttribute('open'));
  if (element.localName === 'a')
    properties.target = String(element.href?.baseVal ?? element.href).replace(
      /^(blob|data|javascript):.*/s,
      '$1:',
    );
  const picture = /** @type {import('./dom.js').Tag | null} */ (element.querySelector('svg,img'));
  if (picture && !dormant) properties.image = pictureOf(picture);
  const hasWords = /[\p{L}\p{N}]/u.test(shown);
  properties.label =
    (hasWords ? shown : properties.name) ||
    shown ||
    (picture ? ariaNameOf(picture) || tidy(picture.textContent) : '');
  if (!hasWords && properties.label !== shown) properties.text = shown;
  if (properties.name === properties.label) properties.name = '';
}

/**
 * @param {Item} item
 * @param {import('./styles.js').Look} look
 */
function describeField({ element, properties, role }, look) {
  if (element.localName === 'select') {
    const options = [...element.options];
    properties.items = options
      .slice(0, mostOptions)
      .map((option) => tidy(option.label))
      .join('\n');
    properties.count = String(options.length);
    properties[role === 'list' ? 'selection' : 'value'] = [...element.selectedOptions]
      .map((option) => tidy(option.label))
      .join('\n');
  } else if (element.isContentEditable) {
    properties.text = element.innerText
      .replace(/\ufeff/g, '')
      .replace(/\u00a0/g, ' ')
      .replace(/\n+$/, '');
    properties.formats = formatsOf(element, look);
  } else if (element.value !== undefined) {
    properties[role.startsWith('text') ? 'text' : 'value'] =
      element.type === 'password' ? '•'.repeat(Math.min(element.value.length, 8)) : element.value;
    properties.format = /^(text|textarea|range)$/.test(element.type) ? '' : element.type;
  }
  if (element.isContentEditable || (element.readOnly !== undefined && role !== 'slider')) {
    properties.editable = String(!element.readOnly);
    properties.placeholder = tidy(element.getAttribute('placeholder'));
    properties.selection = element.type === 'password' ? '' : selectionIn(element);
  }
  const [least, most] = ['min', 'max'].map(
    (end) => element.getAttribute(end) ?? element.getAttribute(`aria-value${end}`),
  );
  if (least !== null || most !== null) properties.range = `${least ?? ''} to ${most ?? ''}`;
  if (element.matches(':user-invalid')) properties.invalid = 'true';
}

/**
 * Fills in what a widget shows.
 * @param {Item} item
 * @param {CSSStyleDeclaration} style
 * @param {import('./styles.js').Look} look
 */
export function describeWidget(item, style, look) {
  const { element, properties, role } = item;
  for (const attribute of element.getAttributeNames()) {
    const property = ariaProperties[/** @type {keyof ariaProperties} */ (attribute)];
    if (property) properties[property] = element.getAttribute(attribute) ?? '';
  }
  for (const flag of ['current', 'invalid']) {
    if (properties[flag] === 'false') properties[flag] = '';
  }
  properties.name = ariaNameOf(element);
  properties.tooltip = tidy(element.getAttribute('title'));
  properties.description = tidy(referredTo(element, 'aria-describedby').map(textOf).join(' '));
  if (element.required === true) properties.required = 'true';
  if (element.matches(':disabled,[aria-disabled=true]')) properties.enabled = 'false';

  if (isField(role)) {
    item.caption = captionOf(element);
    describeField(item, look);
  } else if (role === 'canvas' || role === 'image') {
    properties[role === 'canvas' ? 'pixels' : 'image'] = item.dormant ? '' : pictureOf(element);
  } else if (role === 'progress bar') {
    properties.value ??= String(element.value ?? '');
  } else if (role !== 'custom') {
    describeCommand(item);
  }
  if (!isField(role) && !properties.label && !properties.image && role !== 'canvas') {
    const holder = element.children.length === 1 ? element.children[0] : element;
    properties.icon =
      iconOf(element, style) ||
      (holder === element ? '' : iconOf(holder, getComputedStyle(holder)));
  }
  item.caption ||=
    properties.label || properties.name || properties.placeholder || properties.tooltip
      ? ''
      : hintOf(element);
}
