// Arrows, the space bar and a presenter's clicker turn the slides. A control keeps its own keys.

const STEPS = { PageDown: 1, ArrowRight: 1, " ": 1, PageUp: -1, ArrowLeft: -1 };
addEventListener("keydown", (event) => {
  const takers = event.key === " " ? "input, select, button, summary" : "input, select";
  const forControl = event.target.matches(takers) && !event.key.startsWith("Page");
  if (forControl || event.altKey || !STEPS[event.key]) return;
  event.preventDefault();
  document.activeElement.blur();
  scrollBy(0, STEPS[event.key] * innerHeight);
});

// slides.css fits each picture into the room that is left, for which it needs the picture's shape.
for (const image of document.querySelectorAll(".picture > img:first-child")) {
  image.decode().then(() => image.style.setProperty("--shape", image.naturalWidth / image.naturalHeight));
}
