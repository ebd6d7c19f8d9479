import { childrenOf, documentIn, firstClassOf, referredTo, tidy } from './dom.js';
import { flattened, handleOf } from './items.js';
import { ariaNameOf, idOf, textOf } from './names.js';
import { iconOf } from './pictures.js';
import { describeWidget } from './properties.js';
import { ariaRoleOf, controls, isControl, isField, roleOf } from './roles.js';
import { backdropOf, hasBackground, lookOf, lookWords, noLook } from './styles.js';
import {
  findVeiledWindow,
  hiddenWindowKindOf,
  isOpen,
  standingMenuOf,
  windowKindOf,
} from './windows.js';

/** @typedef {import('./dom.js').Tag} Tag */
/** @typedef {import('./items.js').Item} Item */
/**
 * Where the walk is, and what the elements around have passed down.
 * @typedef {object} Place
 * @property {Item} parent
 * @property {Item} window
 * @property {import('./styles.js').Look} base The look of the window.
 * @property {{background: string, lines: string}} backdrop
 * @property {boolean} dormant
 * @property {boolean} inChrome
 * @property {boolean} inBar
 * @property {boolean} pinned
 * @property {boolean} disabled
 * @property {boolean} faded
 * @property {boolean} silent Its text is a control's name, and is listed as that.
 * @property {boolean} verbatim Its text is one label, however it is marked up.
 * @property {Element | null} row
 */
/**
 * Text that flows on, and becomes one label.
 * @typedef {{owner: Tag, style: CSSStyleDeclaration, place: Place, labels: number, text: string,
 *   first?: Text, formats: string[]}} Flow
 */

export const mostItems = 20000;
const mostFormatsOfALabel = 20;
const fewestLikeRows = 3;
const unseenTags = new Set(['script', 'style', 'link', 'meta', 'noscript', 'template', 'head']);
const formattingTags =
  /^(b|i|em|strong|u|s|del|ins|code|kbd|sub|sup|mark|small|font|abbr|cite|q|time|span|slot|bdi)$/;
const chromeRoles = new Set(['navigation', 'banner', 'contentinfo', 'complementary', 'menubar']);
const listRoles = new Set(['list', 'table', 'grid', 'treegrid', 'tree', 'listbox']);
const rowRoles = new Set(['listitem', 'row', 'article']);
/** @type {Record<string, string>} */
const barRoles = { toolbar: 'tool bar', menubar: 'menu bar' };

/** @type {(item: Item | undefined) => string} */
const firstWordsOf = (item) =>
  !item
    ? ''
    : item.properties.text ||
      (item.role === 'link' || item.role === 'row' ? item.properties.label : '') ||
      firstWordsAmong(item.children);
/** @type {(items: Item[]) => string} */
const firstWordsAmong = (items) => {
  for (const item of items) {
    const words = firstWordsOf(item);
    if (/[\p{L}\p{N}]/u.test(words)) return words.slice(0, 80).replace(/\n/g, ' ');
  }
  return '';
};

/** One pass over the page, which turns its elements into windows and widgets. */
export class Walk {
  constructor() {
    /** @type {Item[]} */
    this.windows = [];
    /** The fixed elements of the page itself. @type {Element[]} */
    this.pins = [];
    /** @type {Set<Document>} */
    this.documents = new Set([document]);
    this.count = 0;
    /** Menus and tab panels that are listed under their entries. @type {Set<Element>} */
    this.claimed = new Set();
    this.veiled = findVeiledWindow();

    // A script may have left the document with no element at all.
    const root = document.documentElement ?? document.createElement('html');
    const body = /** @type {Tag} */ (document.body ?? root);
    const style = getComputedStyle(body);
    const backdrop = backdropOf(
      style,
      backdropOf(getComputedStyle(root), {
        background: 'rgb(255, 255, 255)',
        lines: 'none',
      }),
    );
    const place = /** @type {Place} */ ({ base: noLook, backdrop, row: null, dormant: false });
    const inner = this.openWindow(body, style, { role: 'window', modal: false, title: '' }, place);
    inner.window.properties.title = document.title;
    this.visit(body, inner, null);
  }

  /**
   * @param {Tag} element
   * @param {string} role
   * @param {Place} place
   * @param {string} [part]
   * @returns {Item}
   */
  makeItem(element, role, { window, dormant, inChrome, inBar, pinned, row }, part = role) {
    this.count++;
    return {
      handle: handleOf(element, part),
      element,
      role,
      type: element.localName,
      id: '',
      caption: '',
      properties: { visible: 'true' },
      children: [],
      window,
      active: false,
      dormant,
      inChrome,
      inBar,
      pinned,
      row,
      sampledOut: false,
    };
  }

  /**
   * @param {Tag} element
   * @param {CSSStyleDeclaration} style
   * @param {import('./windows.js').Frontage} kind
   * @param {Place} place
   * @returns {Place}
   */
  openWindow(element, style, { role, modal, title }, place) {
    const window = this.makeItem(element, role, place, `${role} ${title.replace(/\d+/g, '')}`);
    const base = lookOf(style, backdropOf(style, place.backdrop));
    window.type = '';
    Object.assign(window.properties, {
      title,
      modal: String(modal),
      style: lookWords(base, place.base),
    });
    this.windows.push(window);
    return {
      ...place,
      parent: window,
      window,
      base,
      inChrome: false,
      inBar: false,
      silent: false,
      row: null,
    };
  }

  /**
   * @param {Tag} element
   * @param {Place} outer
   * @param {Flow | null} flow The text before it.
   */
  visit(element, outer, flow, isClaimed = false) {
    const tag = element.localName;
    if (unseenTags.has(tag) || this.count >= mostItems || (!isClaimed && this.claimed.has(element)))
      return;
    const style = getComputedStyle(element);
    const { display, position } = style;
    if (display === 'none' && !isClaimed) {
      this.visitHidden(element, style, outer);
      return;
    }
    if (tag === 'br') {
      if (flow) flow.text += flow.place.verbatim ? '\n' : ' ';
      return;
    }
    const ariaRole = ariaRoleOf(element);
    const role = roleOf(element, ariaRole);
    let place = { ...outer, backdrop: backdropOf(style, outer.backdrop) };
    place.pinned ||= position === 'fixed';
    place.faded ||= !place.dormant && style.opacity === '0';
    place.disabled ||= element.hasAttribute('inert') && this.veiled === null;
    const shows = place.dormant || (!place.faded && style.visibility === 'visible');
    if (flow && !role && display === 'inline' && this.isFormatting(element, style, flow)) {
      if (shows) this.visitChildren(element, style, place, flow);
      return;
    }
    if (flow) this.endLabel(flow);
    if (
      position === 'fixed' &&
      shows &&
      element.ownerDocument === document &&
      outer.window === this.windows[0]
    )
      this.pins.push(element);

    const kind =
      shows &&
      !place.dormant &&
      !isClaimed &&
      !role &&
      windowKindOf(element, style, ariaRole, this.veiled, outer.window !== this.windows[0]);
    if (kind) place = this.openWindow(element, style, kind, place);
    if (role) {
      // A styled control is often a transparent input over its picture.
      if (
        shows ||
        (!outer.faded && style.visibility === 'visible' && /input|select|textarea/.test(tag))
      ) {
        this.addWidget(element, role, style, place);
      }
    } else if (tag === 'iframe' || tag === 'frame') {
      if (shows) this.visitFrame(element, place);
    } else {
      this.visitContainer(element, style, kind ? '' : ariaRole, place, shows);
    }
  }

  /**
   * @param {Tag} element
   * @param {CSSStyleDeclaration} style
   * @param {Place} place
   */
  visitHidden(element, style, place) {
    const kind = hiddenWindowKindOf(element);
    if (kind) {
      this.openWindow(element, style, kind, place).window.properties = {
        visible: 'false',
        title: kind.title,
      };
    } else if (
      element.localName === 'input' &&
      /checkbox|radio|file/.test(element.type) &&
      element.labels[0]?.checkVisibility()
    ) {
      this.addWidget(element, roleOf(element, ''), style, place);
    }
  }

  /**
   * @param {Tag} element
   * @param {CSSStyleDeclaration} style
   * @param {Flow} flow
   */
  isFormatting(element, style, flow) {
    if (flow.place.verbatim) return true;
    if (
      !formattingTags.test(element.localName) ||
      element.hasAttribute('id') ||
      element.hasAttribute('onclick')
    )
      return false;
    // A span with a class, or with no text around it, is a thing of its own.
    const isBare =
      element.localName !== 'span' || (element.classList.length === 0 && /\S/.test(flow.text));
    return isBare && element.firstChild !== null && style.cursor === flow.style.cursor;
  }

  /**
   * @param {Tag} frame
   * @param {Place} place
   */
  visitFrame(frame, place) {
    const inner = documentIn(frame);
    if (!place.dormant && (frame.clientWidth < 2 || frame.clientHeight < 2)) return;
    if (inner?.body) {
      this.documents.add(inner);
      this.visit(inner.body, place, null);
    } else {
      this.addWidget(frame, 'custom', getComputedStyle(frame), place);
    }
  }

  /**
   * @param {Tag} element
   * @param {CSSStyleDeclaration} style
   * @param {string} ariaRole
   * @param {Place} place Its own copy.
   * @param {boolean} shows
   */
  visitContainer(element, style, ariaRole, place, shows) {
    const tag = element.localName;
    const outer = place.parent;
    place.inChrome ||= chromeRoles.has(ariaRole);
    place.inBar ||= ariaRole in barRoles || ariaRole === 'menu' || ariaRole === 'tablist';
    place.verbatim ||= tag === 'pre' || tag === 'code';
    place.silent ||= tag === 'label' && /checkbox|radio|file/.test(element.control?.type);
    const isRow = rowRoles.has(ariaRole) && !place.inChrome && !place.inBar;
    const isList = listRoles.has(ariaRole) && !place.inChrome && !place.inBar;
    if (isRow || ariaRole === 'gridcell') place.row = element;
    const legend = tag === 'fieldset' ? element.querySelector(':scope > legend') : null;
    if (isRow || isList || legend || ariaRole in barRoles) {
      place.parent = this.makeItem(element, barRoles[ariaRole] ?? 'group', place);
      place.parent.properties[legend ? 'label' : 'name'] = legend
        ? textOf(legend)
        : ariaNameOf(element);
    }
    if (!element.firstChild && !element.shadowRoot && tag !== 'slot') {
      if (shows && !place.silent) this.addEmpty(element, style, { ...place, parent: outer });
      return;
    }
    /** @type {Flow} */
    const flow = { owner: element, style, place, labels: 0, text: '', formats: [] };
    const rows = this.visitChildren(element, style, place, flow);
    this.endLabel(flow);

    const group = place.parent;
    if (isRow) {
      group.caption = firstWordsAmong(group.children);
      if (group.children.length > 1 && group.caption) group.type = 'row';
      // A row that only lays out a part of this one need not be named again.
      for (const inner of flattened(group.children)) {
        if (group.type === 'row' && inner.type === 'row' && inner.caption === group.caption)
          inner.type = '';
      }
    }
    const order = isList ? group.children.map((row) => row.caption || firstWordsOf(row)) : rows;
    const holder = isList ? group : place.window;
    if (order.length > 1)
      holder.properties.order = [holder.properties.order ?? [], order]
        .flat()
        .filter(Boolean)
        .join('\n');
    if (group !== outer && group.children.length > 0) outer.children.push(group);
  }

  /**
   * @param {Tag} element
   * @param {CSSStyleDeclaration} style
   * @param {Place} place
   * @param {Flow} flow
   * @returns {string[]} If its children are like rows with no role that says so, their first words.
   */
  visitChildren(element, style, place, flow) {
    const shows =
      !place.silent && (place.dormant || (!place.faded && style.visibility === 'visible'));
    const isShut = element.localName === 'details' && !element.open;
    const items = place.parent.children;
    /** @type {string[]} */
    const rows = [];
    /** @type {Set<string>} */
    const shapes = new Set();
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.TEXT_NODE && shows && !isShut) {
        this.addText(
          /** @type {Text} */ (child),
          element === flow.owner ? null : lookOf(style, place.backdrop),
          flow,
        );
      } else if (child.nodeType === Node.ELEMENT_NODE) {
        const inner = /** @type {Tag} */ (child);
        if (isShut && inner.localName !== 'summary') continue;
        const before = items.length;
        this.visit(inner, place, flow);
        if (items.length > before && shapes.size < 2) {
          const added = items.slice(before);
          const isForm = added.some((item) => isField(item.role) && item.caption);
          shapes.add(
            isForm || inner.classList.length === 0 || rowRoles.has(ariaRoleOf(inner))
              ? `${shapes.size}`
              : inner.localName + firstClassOf(inner),
          );
          rows.push(firstWordsAmong(added));
        }
      }
    }
    return shapes.size === 1 &&
      rows.length >= fewestLikeRows &&
      !place.inChrome &&
      !place.inBar &&
      !place.row
      ? rows
      : [];
  }

  /**
   * @param {Text} text
   * @param {import('./styles.js').Look | null} look Null if it is that of the flow's owner.
   * @param {Flow} flow
   */
  addText(text, look, flow) {
    const words = text.data;
    flow.text += words;
    if (!/\S/.test(words)) return;
    flow.first ??= text;
    const format =
      look &&
      flow.formats.length < mostFormatsOfALabel &&
      lookWords(look, lookOf(flow.style, flow.place.backdrop));
    if (format) flow.formats.push(`"${tidy(words)}": ${format}`);
  }

  /** @param {Flow} flow */
  endLabel(flow) {
    const { owner, place, first } = flow;
    if (first) {
      const label = this.makeItem(owner, 'label', place, `label ${flow.labels}`);
      label.text = first;
      label.id =
        flow.labels++ === 0 && owner.localName !== 'body' && !owner.querySelector(controls)
          ? idOf(owner)
          : '';
      Object.assign(label.properties, {
        text: place.verbatim ? flow.text.trim() : tidy(flow.text),
        formats: flow.formats.join('\n'),
        tooltip: tidy(owner.getAttribute('title')),
        style: lookWords(lookOf(flow.style, place.backdrop), place.base),
      });
      place.parent.children.push(label);
    }
    Object.assign(flow, { text: '', first: undefined, formats: [] });
  }

  /**
   * An element with nothing in it is listed if it is there to be seen or used, or waits for a text.
   * @param {Tag} element
   * @param {CSSStyleDeclaration} style
   * @param {Place} place
   */
  addEmpty(element, style, place) {
    if (place.dormant || element === place.window.element) return;
    const { width, height } = element.getBoundingClientRect();
    const isBig = Math.min(width, height) >= 8 && Math.max(width, height) < innerWidth * 0.9;
    if (
      isBig &&
      (hasBackground(style) ||
        style.cursor === 'pointer' ||
        element.hasAttribute('tabindex') ||
        element.hasAttribute('aria-label') ||
        (height < 64 && iconOf(element, style)))
    ) {
      this.addWidget(element, 'custom', style, place);
    } else if (idOf(element) && !/^(hr|body|td|col|source|wbr)$/.test(element.localName)) {
      const label = this.makeItem(element, 'label', place, 'label 0');
      label.id = idOf(element);
      label.properties = { visible: 'false' };
      place.parent.children.push(label);
    }
  }

  /**
   * @param {Tag} element
   * @param {string} ownRole
   * @param {CSSStyleDeclaration} style
   * @param {Place} place
   */
  addWidget(element, ownRole, style, place) {
    const menu = isField(ownRole) ? undefined : standingMenuOf(element);
    const role = !menu ? ownRole : ownRole === 'menu item' ? 'menu' : 'menu button';
    const item = this.makeItem(element, role, place, /button$/.test(role) ? 'button' : role);
    const look = lookOf(style, place.backdrop);
    if (isControl(role)) item.properties.enabled = String(!place.disabled);
    if (role === 'row') item.row = element;
    describeWidget(item, style, look);
    item.properties.style = lookWords(
      role === 'custom' || role === 'image' || role === 'canvas'
        ? { ...place.base, background: role === 'custom' ? look.background : place.base.background }
        : look,
      place.base,
    );
    place.parent.children.push(item);

    const panel =
      role === 'tab' && element.hasAttribute('aria-selected')
        ? referredTo(element, 'aria-controls')[0]
        : undefined;
    const inner =
      menu ??
      (panel && isOpen(panel) === (item.properties.selected === 'true') ? panel : undefined);
    if (menu) {
      item.active = !place.dormant && isOpen(menu);
      item.properties.expanded = '';
    }
    // One that comes before its entry has been listed already.
    if (
      inner &&
      !this.claimed.has(inner) &&
      element.compareDocumentPosition(inner) & Node.DOCUMENT_POSITION_FOLLOWING
    ) {
      this.claimed.add(inner);
      this.visit(
        inner,
        {
          ...place,
          parent: item,
          backdrop: place.base,
          dormant: !isOpen(inner),
          inBar: !!menu,
          faded: false,
        },
        null,
        true,
      );
    } else if (
      role === 'image' &&
      element.localName === 'svg' &&
      element.querySelector('text,a,[role]')
    ) {
      this.visitContainer(element, style, '', { ...place }, true);
    }
    if (isControl(role) && !isField(role) && element.querySelector(controls)) {
      this.visitContainer(element, style, '', { ...place, silent: true }, false);
    }
  }
}
