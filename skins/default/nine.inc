// Nine keys are big round buttons, and so their notes are round too: sweets with faces. A note's
// bottom edge is where a bar's would be, so the timing reads the same.

// It stands 10 taller than a bar of height `$bar`.
component sweet($w, $bar, $color) {
    $h = $bar + 10
    rect {y: -10, w: $w, h: $h, radius: $h / 2, color: mix($color, #fff, 0.45), color2: $color, border: 1.5,
        border_color: mix($color, #000, 0.55)}
    for $side in [-1, 1] {
        rect {x: $w / 2 + 6 * $side, y: $h / 2 - 10, w: 4, h: $h * 0.4, radius: 2, ax: center, ay: center, color: #1a1020}
    }
}
// Each lane has a tint of its button's colour, strongest at the line.
component sweet_lane($w, $h, $color) {
    rect {w: $w, h: $h, color: #000, color2: mix(#000, $color, 0.13)}
}
component round_button($lane, $w, $color) {
    circle {w: $w, color: mix($color, #000, 0.75)}
    circle {y: key_on[$lane] ? 0 : -2, w: $w - 6, gradient: radial, color: key_on[$lane] ? #fff : $color,
        color2: key_on[$lane] ? $color : mix($color, #000, 0.35)}
    text(key_name[$lane]) {w: $w - 10, h: 12, ax: center, ay: center, weight: bold, color: $background}
}
