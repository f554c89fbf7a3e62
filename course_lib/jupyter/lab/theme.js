// Gives pictures in the course's notebooks the dark look of its live figures (live/screen.css),
// and keeps an inline formula on one line. A notebook that has not been run can bring no styles.
const STYLE = `[data-jp-theme-light="false"] .course-notebook :is(.jp-RenderedImage img, .course-plot) {
  filter: invert(0.95) hue-rotate(180deg) brightness(1.35);
  border-radius: 4px;
}
.course-notebook mjx-container:not([display]) { display: inline-block; }`;

document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));

export default (app, panel) => panel.addClass("course-notebook");
