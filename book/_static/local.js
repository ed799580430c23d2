// Marks a page whose address works only on this computer, and so is of no use to anyone else.
document.documentElement.toggleAttribute(
  "data-local",
  /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname),
);
