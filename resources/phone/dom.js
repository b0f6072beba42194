// Building the page. Text only ever becomes a text node, so nothing that anyone typed can be markup.

/** An element, as in `el("p.quiet", {}, "Hello")`. Attributes and children that are null or false are left out. */
export function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) {
      element[name] = value;
    } else if (isGiven(value)) {
      element.setAttribute(name, value);
    }
  }
  element.append(...children.flat(Infinity).filter(isGiven));
  return element;
}

export function button(selector, attributes, ...children) {
  return el(`button${selector}`, { type: "button", ...attributes }, ...children);
}

/** Makes what is in `parent` like `wanted`, keeping what nodes it can, and so focus, typing and scrolling. */
export function patch(parent, wanted) {
  wanted.forEach((fresh, place) => {
    const old = parent.childNodes[place];
    if (!old) {
      parent.append(fresh);
    } else if (isSameThing(old, fresh)) {
      update(old, fresh);
    } else {
      old.replaceWith(fresh);
    }
  });
  while (parent.childNodes.length > wanted.length) {
    parent.lastChild.remove();
  }
}

const HANDLERS = ["onclick", "oninput", "onsubmit", "onkeydown"];

function isGiven(value) {
  return value !== null && value !== undefined && value !== false && value !== "";
}

function isSameThing(old, fresh) {
  return old.nodeName === fresh.nodeName && old.dataset?.key === fresh.dataset?.key;
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) {
      old.data = fresh.data;
    }
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) {
      old.removeAttribute(name);
    }
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) {
      old.setAttribute(name, value);
    }
  }
  for (const name of HANDLERS) {
    old[name] = fresh[name];
  }
  patch(old, [...fresh.childNodes]);
}
