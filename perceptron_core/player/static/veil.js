// A view and its frames with all that would give a prediction away taken out.

/** @import { Frame, PanelView, View } from "./types.js" */

const TOTALS = ["updates", "prediction-mistakes"];
const GUESS = { id: "guess", label: "Guess", hint: "Click the point that fails next", class: 0 };

/**
 * @param {View} view
 * @returns {View}
 */
export function veiledView(view) {
  return {
    ...view,
    veiled: true,
    tools: [/** @type {View["tools"][0]} */ (GUESS)],
    stats: view.stats.map((stat) =>
      TOTALS.includes(stat.id)
        ? { ...stat, label: stat.label.split(/,| so far/)[0], value: "?" }
        : stat,
    ),
    panels: view.panels.map(veiledPanel),
  };
}

/** @type {(panel: PanelView) => PanelView} */
function veiledPanel(panel) {
  const { data, layout } = panel.figure;
  const isAhead = (/** @type {{name?: string}} */ { name = "" }) => /^(whole run|stop$)/.test(name);
  const figure = {
    data: data.map((trace) => (isAhead(trace) ? { ...trace, visible: false } : trace)),
    layout: { ...layout, annotations: layout.annotations?.filter((note) => !isAhead(note)) },
  };
  return { ...panel, figure, grows: layout.meta === "against updates" };
}

/** @type {(frame: Frame) => Frame} */
export const veiledFrame = (frame) => ({ ...frame, wrong: "" });
