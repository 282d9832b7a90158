"use strict";

const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

// Returns a function that clears the section's search.
function addFilters(section) {
  const search = section.querySelector("input");
  const rule = section.querySelector("select");
  const status = section.querySelector('[role="status"]');
  const items = Array.from(section.querySelectorAll(".filtered"), (element) => ({
    element,
    text: fold(Array.from(element.querySelectorAll(".searched"), (part) => part.textContent).join(" ")),
  }));

  function filter() {
    const words = fold(search.value).split(/\s+/).filter(Boolean);
    let shown = 0;
    for (const { element, text } of items) {
      const isOtherRule = Boolean(rule?.value) && element.dataset.rule !== rule.value;
      element.hidden = isOtherRule || !words.every((word) => text.includes(word));
      shown += element.hidden ? 0 : 1;
    }
    status.textContent = words.length || rule?.value ? `${shown} of ${items.length} shown` : "";
  }

  // Without scripts the filters stay hidden, and the rest of the page still works.
  section.querySelector(".filters").hidden = items.length === 0;
  section.addEventListener("input", filter);
  return () => {
    search.value = "";
    filter();
  };
}

const clearGlossarySearch = addFilters(document.getElementById("glossary"));
addFilters(document.getElementById("findings"));

// A link must not lead to an entry that the search has hidden.
document.querySelector("main").addEventListener("click", (event) => {
  if (event.target.closest('a[href^="#entry-"]')) {
    clearGlossarySearch();
  }
});
