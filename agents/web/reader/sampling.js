import { firstClassOf, parentOf } from './dom.js';
import { isWorded } from './names.js';
import { isControl } from './roles.js';

/** @typedef {import('./items.js').Item} Item */

const mostLikePages = 3;
const mostTwins = 5;
const mostRows = 12;
const mostOthers = 40;

/** The sample of each long list, which stays when the list grows. @type {Map<string, Set<Element>>} */
const samples = new Map();

/**
 * The same for the widgets that one template has made.
 * @param {Item} item
 */
export function shapeOf({ element, role, window }) {
  let shape = `${window?.handle} ${role} ${element.localName}.${firstClassOf(element)}`;
  // A row's classes say whether it is odd, selected or done.
  for (
    let [outer, levels] = [parentOf(element), 0];
    outer && levels < 4;
    outer = parentOf(outer), levels++
  ) {
    shape += ` ${outer.localName}`;
  }
  return shape;
}

/**
 * The long lists that an item may be one of, each with the most that it may have.
 * @param {Item} item
 * @returns {[string, number][]}
 */
function listsOf(item) {
  const { properties, element } = item;
  const shape = shapeOf(item);
  const name = properties.label || properties.name || properties.tooltip || item.caption;
  const page = properties.target?.replace(/[^/=#]*\d[^/&]*(?!.*:\d)/g, '*') ?? '';
  /** @type {[string, number][]} */
  const lists = [];
  if (page.slice(page.indexOf('/', 8)).includes('*'))
    lists.push([`${shape} to ${page}`, mostLikePages]);
  if (item.inBar || (item.inChrome && item.role === 'link')) return lists;
  lists.push([`${shape} named ${name}`, mostTwins]);
  if (/\p{L}/u.test(name)) lists.push([`${shape} numbered ${name.replace(/\d+/g, '')}`, mostRows]);
  if (
    !isWorded(element.getAttribute('id')) &&
    !(item.role !== 'radio button' && isWorded(element.getAttribute('name')))
  ) {
    lists.push(item.row ? [`${shape} in rows`, mostRows] : [shape, mostOthers]);
  }
  return lists;
}

/**
 * Marks all but the first, the middle and the last of each long list of like widgets.
 * @param {Item[]} items
 */
export function sampleLists(items) {
  /** @type {Map<string, {most: number, members: Item[]}>} */
  const lists = new Map();
  for (const item of items) {
    for (const [name, most] of isControl(item.role) ? listsOf(item) : []) {
      const list = lists.get(name) ?? { most, members: [] };
      lists.set(name, list);
      list.members.push(item);
    }
  }
  /** @type {Set<Element>} */
  const spared = new Set();
  for (const [name, { most, members }] of lists) {
    const unitOf = (/** @type {Item} */ item) =>
      (name.endsWith(' in rows') && item.row) || item.element;
    const units = [...new Set(members.map(unitOf))];
    if (units.length <= most) continue;
    let sample = samples.get(name);
    if (!sample || !units.some((unit) => sample?.has(unit))) {
      samples.set(
        name,
        (sample = new Set([units[0], units[units.length >> 1], units[units.length - 1]])),
      );
    }
    for (const item of members) {
      if (sample.has(unitOf(item))) spared.add(item.element);
      item.sampledOut = !spared.has(item.element);
    }
  }
}
