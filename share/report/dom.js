// Makes elements. Text from findings enters the page only through append(), so it stays text.

const byId = (id) => document.getElementById(id);

// Children can be in arrays, and those that are empty or false are left out.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const span = (className, ...children) => make("span", { className }, children);
const number = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const linkTo = (url) => /^https?:\/\/\S+$/i.test(url)
  ? make("a", { href: url, rel: "noreferrer", target: "_blank" }, url) : url;

// Keeps the focus on the element with the same id, and that at its place in the window.
function keepingFocus(rebuild) {
  const before = document.activeElement;
  const top = before.getBoundingClientRect().top;
  rebuild();
  const after = byId(before.id);
  if (!after) return;
  after.focus({ preventScroll: true });
  if (top >= 0 && top < innerHeight) scrollBy(0, after.getBoundingClientRect().top - top);
}

// Browsers withhold the clipboard API from a page that is served without TLS.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  }
  function fill(event) {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  }
}

// If nothing can be copied, `block` is selected for the user to do it.
function copyButton(label, text, block) {
  const button = make("button", { className: "copy", ariaLive: "polite" }, label);
  button.onclick = async () => {
    const isCopied = await copy(text);
    button.textContent = isCopied ? "Copied" : "Selected: press Ctrl+C";
    if (isCopied) return;
    block.closest("details")?.setAttribute("open", "");
    getSelection().selectAllChildren(block);
    block.scrollIntoView({ block: "nearest" });
  };
  button.onblur = () => button.textContent = label;
  return button;
}

function saveButton(name, contents) {
  const onclick = () => {
    const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  };
  return make("button", { className: "save", onclick }, `Save ${name}`);
}
