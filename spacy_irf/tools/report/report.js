"use strict";

const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

const search = document.getElementById("search");
const searchStatus = document.getElementById("search-status");
const entries = Array.from(document.querySelectorAll(".entry"), (element) => ({
  element,
  text: fold(Array.from(element.querySelectorAll(".searched"), (part) => part.textContent).join(" ")),
}));

function filterEntries() {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  let shown = 0;
  for (const { element, text } of entries) {
    element.hidden = !words.every((word) => text.includes(word));
    shown += element.hidden ? 0 : 1;
  }
  searchStatus.textContent = words.length ? `${shown} of ${entries.length} shown` : "";
}

// Without scripts the box stays hidden, and the rest of the page still works.
search.hidden = entries.length === 0;
search.addEventListener("input", filterEntries);

// A link must not lead to an entry that the search has hidden.
document.querySelector("main").addEventListener("click", (event) => {
  if (event.target.closest('a[href^="#entry-"]')) {
    search.value = "";
    filterEntries();
  }
});
