// A view and its frames for Predict, with all that would give a prediction away taken out.

/** @import { PanelView, Shown, Tool, View } from "../types.js" */

/** Python marks the traces and labels that show later steps with this. */
const AHEAD = "ahead";
/** @type {Tool} */
const GUESS = { id: "guess", label: "Guess", hint: "Click the point that fails next" };

/** @type {(view: View) => View} */
export const secretView = (view) => ({
  ...view,
  prompt: "",
  ending: view.secretEnding,
  tools: [GUESS],
  stats: view.stats.map((stat) =>
    stat.secretLabel ? { ...stat, label: stat.secretLabel, value: "?" } : stat,
  ),
  panels: view.panels.map(secretPanel),
});

/** @type {(panel: PanelView) => PanelView & {grows?: boolean}} */
function secretPanel(panel) {
  const { data, layout } = panel.figure;
  const figure = {
    data: data.map((trace) => (trace.meta === AHEAD ? { ...trace, visible: false } : trace)),
    layout: { ...layout, annotations: layout.annotations?.filter(({ name }) => name !== AHEAD) },
  };
  return { ...panel, figure, grows: panel.endsAtLastUpdate };
}

/** @type {(frame: Shown) => Shown} */
export const secretFrame = (frame) => ({ ...frame, wrong: "" });
