/**
 * Features that the oldest browsers lack in whole or in part, and why the page works all the same.
 * An entry covers the feature's values too, and one that ends in a file's name holds only there.
 */

const REASONS = {
  "A setting for phones, or for one maker's browser, which the others have no use for": [
    "api.Element.touchmove_event",
    "css.properties.-webkit-tap-highlight-color",
    "css.properties.-webkit-touch-callout",
    "css.properties.text-size-adjust",
    "css.selectors.-moz-range-thumb",
    "css.selectors.-webkit-slider-thumb",
    "html.elements.meta.name.viewport",
  ],
  "iOS has no cursor, and no menu for a right click to open": [
    "api.Element.contextmenu_event",
    "css.properties.cursor",
  ],
  "Safari has no forced colours": [
    "css.at-rules.media.forced-colors",
    "css.properties.forced-color-adjust",
  ],
  "Only the browser's own frame and the home screen look plainer": [
    "html.elements.link.rel.icon",
    "html.elements.link.rel.manifest",
    "html.elements.meta.name.theme-color",
  ],
  "Scripts load a little later": ["html.elements.link.rel.modulepreload"],
  "Lines break less evenly": ["css.properties.text-wrap"],
  "The page bounces when it is pulled": ["css.properties.overscroll-behavior"],
  "The focus ring has square corners": ["css.properties.outline"],
  "Only text on the control can lack contrast, and it has none": ["css.properties.accent-color"],
  "Only HTML text is left out, and this is SVG": ["css.properties.paint-order"],
  "A long title ends in an ellipsis where it would have shrunk": [
    "css.properties.container-type screen.css",
    "css.types.length.container_query_length_units screen.css",
  ],
  "The calendar's weeks begin on Monday": ["javascript.builtins.Intl.Locale.getWeekInfo month.js"],
  "Without a share sheet, the link is there to copy": ["api.Navigator.share link.js"],
  "Print has the browser's own margins": ["css.at-rules.page"],
  "Chrome takes the value under the -webkit- name": ["css.properties.print-color-adjust.exact"],
  "With scripts off, the guide still shows its invitations to try": [
    "css.at-rules.media.scripting",
  ],
  "The page may scroll to what gets the focus": [
    "api.HTMLElement.focus.options_preventScroll_parameter",
  ],
  "A dialog's first button gets the focus instead": ["html.global_attributes.autofocus"],
  "Only wrong while several keys are held": ["api.KeyboardEvent.repeat"],
  "A sound may start or end more sharply": [
    "api.AudioParam.exponentialRampToValueAtTime",
    "api.AudioParam.linearRampToValueAtTime",
  ],
  "Safari's fault is with a waiting module that others import, and none imports these": [
    "javascript.operators.await.top_level pages/table.js",
    "javascript.operators.await.top_level pages/review.js",
    "javascript.operators.await.top_level pages/exercise.js",
  ],
};

export function isAllowed({ feature, file }) {
  return Object.values(REASONS)
    .flat()
    .map((entry) => entry.split(" "))
    .some(([path, name = ""]) => `${feature}.`.startsWith(`${path}.`) && file.endsWith(name));
}
