//! A cactus plot: for each contestant, how many puzzles it finished within a time for each.

use super::markup;
use crate::bench::Standing;

/// Okabe and Ito's colours, each with a dash pattern of its own for grey print.
const PENS: [(&str, &str); 6] = [
    ("#0072b2", "none"),
    ("#d55e00", "9 4"),
    ("#009e73", "2 4"),
    ("#cc79a7", "9 4 2 4"),
    ("#e69f00", "16 4"),
    ("#000", "4 4"),
];
const LEFT: f64 = 80.0;
const TOP: f64 = 20.0;
const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 360.0;

/// The plot as SVG. Standings with one name, as from several files, make one curve.
pub fn cactus(standings: &[Standing]) -> String {
    let mut curves: Vec<(&str, Vec<f64>, usize)> = Vec::new();
    for standing in standings {
        let at = curves.iter().position(|(name, ..)| *name == standing.name()).unwrap_or(curves.len());
        curves.extend((at == curves.len()).then(|| (standing.name(), Vec::new(), 0)));
        let finished = standing.trials().iter().filter(|trial| trial.is_finished());
        curves[at].1.extend(finished.map(|trial| trial.time.as_secs_f64().max(1e-9).log10()));
        curves[at].2 += standing.trials().len();
    }
    let times = || curves.iter().flat_map(|(_, times, _)| times).copied();
    let low = times().reduce(f64::min).unwrap_or(0.0).floor();
    let high = times().fold(low + 1.0, f64::max).ceil();
    let puzzles = curves.iter().map(|&(.., puzzles)| puzzles).max().unwrap_or(0).max(1);
    let x = |count: usize| LEFT + WIDTH * count as f64 / puzzles as f64;
    let y = |time: f64| TOP + HEIGHT * (high - time) / (high - low);
    let label = |x: f64, y: f64, anchor: &str, text: &str| {
        format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>\n", markup(text))
    };

    let mut svg = String::from(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 840 440\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"840\" height=\"440\" fill=\"#fff\"/>\n",
    );
    for power in low as i32..=high as i32 {
        svg += &format!("<path d=\"M{LEFT} {:.1}h{WIDTH}\" stroke=\"#ddd\"/>\n", y(power.into()));
        let time = std::time::Duration::from_secs_f64(10f64.powi(power));
        svg += &label(LEFT - 8.0, y(power.into()) + 4.0, "end", &format!("{time:.0?}"));
    }
    for count in (0..=puzzles).step_by(puzzles.div_ceil(8)) {
        svg += &label(x(count), TOP + HEIGHT + 20.0, "middle", &count.to_string());
    }
    svg += &label(LEFT + WIDTH / 2.0, TOP + HEIGHT + 44.0, "middle", "puzzles finished");
    svg += &format!("<g transform=\"rotate(-90)\">{}</g>", label(-TOP - HEIGHT / 2.0, 18.0, "middle", "time for each"));
    for (number, ((name, times, puzzles), (colour, dashes))) in curves.iter().zip(PENS.iter().cycle()).enumerate() {
        let mut times = times.clone();
        times.sort_by(f64::total_cmp);
        let mut points: Vec<String> =
            times.iter().zip(1..).map(|(&time, count)| format!("{:.0},{:.0}", x(count), y(time))).collect();
        points.splice(..0, times.first().map(|&time| format!("{LEFT},{:.0}", y(time))));
        points.dedup();
        let pen = format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"");
        let line = TOP + 10.0 + 22.0 * number as f64;
        svg += &format!("<polyline points=\"{}\" {pen}/>\n<path d=\"M620 {line}h32\" {pen}/>\n", points.join(" "));
        svg += &label(660.0, line + 4.0, "start", &format!("{name} ({} of {puzzles})", times.len()));
    }
    svg + "</svg>\n"
}
