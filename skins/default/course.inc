// What song select and the course screen both show of a course.

component medal($color) {
    rect {x: -7, y: -18, w: 14, h: 14, color: alpha($color, 110)}
    circle {y: 2, w: 24, color: $color}
    circle {y: 2, w: 16, color: #0000, border: 1.5, border_color: #00000050}
}
// A row of the list `trophies`. Tables list them from the easiest up.
component trophy_row($w) {
    $metal = [#d9955c, #dfe8ff, #ffd76a][max(row.index + 3 - trophies.count, 0)]
    medal(row.earned ? $metal : #394058) {x: 12, y: 20}
    text(row.name) {x: 36, y: 3, w: $w - 36, h: 15, weight: bold, overflow: shrink, color: row.earned ? $metal : $label}
    text("Score {row.score_rate:.1}% or more, misses {row.miss_rate:.1}% or less") {x: 36, y: 23, w: $w - 36, h: 12, color: $faint}
}
