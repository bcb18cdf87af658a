// Beside the options: what each key changes while Start is held, on a drawing of a controller.

component controller_key($number, $color) {
    rect {w: 52, h: 72, radius: 7, color: $number % 2 ? #e8ecf6 : #0a0c12, color2: $number % 2 ? #aab2c8 : #1a1f2e,
        border: 3, border_color: $color}
    text(key_name[$number]) {x: 26, y: 27, w: 42, h: 18, ax: center, weight: bold, color: $number % 2 ? $background : $text}
}
// Words at the end of a line that runs up or down from a key.
component callout($name, $value, $color, $length) {
    $y = $length < 0 ? $length - 42 : $length + 6
    rect {x: -1, w: 2, h: $length, color: $color}
    text($name) {y: $y, w: 90, h: 12, ax: center, weight: 600, color: $color}
    text($value) {y: $y + 17, w: 90, h: 18, ax: center, weight: bold, color: $text}
}
component gauge_ladder($w) {
    $step = ($w + 6) / 6
    for $name, $color in [["Assist", #d65cf0], ["Easy", $green], ["Normal", $accent], ["Hard", #f4f8ff],
            ["EX-hard", #ffd84d], ["Hazard", $red]] {
        $chosen = gauge_type == $index
        $h = 30 + 6 * $index
        rect {x: $index * $step, y: 60 - $h, w: $step - 6, h: $h, radius: 6, color: alpha($color, $chosen ? 255 : 36)}
        text($name) {x: $index * $step + $step / 2 - 3, y: 38, w: $step - 16, h: 14, ax: center, weight: bold,
            color: $chosen ? $background : $color}
    }
}
component controller_card() {
    $orders = ["Normal", "Mirror", "Random", "R-random", "S-random", "Spiral", "H-random", "All scratch",
        "Random with scratch", "S-random with scratch"]
    $colors = [$red, $blue, $blue, $amber, $green, $violet, #ff9ad5, #ff9ad5]
    rect {w: 696, h: 576, radius: 16, color: #171c2e, color2: #0e111c, border: 1, border_color: #ffffff20}
    text[display]("While Start is held") {x: 32, y: 28, w: 632, h: 24, color: $text}
    rect {x: 32, y: 148, w: 632, h: 204, radius: 18, color: #232a40, border: 1, border_color: #ffffff20}
    group {
        x: 136, y: 250,
        circle {w: 168, color: #07080d, border: 3, border_color: $colors[0]}
        for $w in [136, 112, 88] { circle {w: $w, color: #0000, border: 1, border_color: #ffffff1c} }
        circle {w: 52, color: #aab2c8}
        callout("Green number", "{green_number}", $colors[0], 30) {y: 84}
    }
    for $key in 1..7 { controller_key($key, $colors[$key]) {x: 224 + 47 * $key, y: $key % 2 ? 258 : 170} }
    callout("Lanes: next", $orders[lanes_type], $colors[1], 34) {x: 297, y: 330}
    callout("Lanes: back", $orders[lanes_type], $colors[2], -40) {x: 344, y: 170}
    rect {x: 390, y: 330, w: 2, h: 122, color: $colors[3]}
    callout("Flip", flip ? "On" : "Off", $colors[4], -40) {x: 438, y: 170}
    callout("Tempo anchor", ["Main tempo", "First tempo", "Slowest tempo", "Fastest tempo", "None"][tempo_anchor], $colors[5], 34) {x: 485, y: 330}
    callout("2P lanes: back", $orders[lanes_type_2p], $colors[6], -40) {x: 532, y: 170}
    callout("2P lanes: next", $orders[lanes_type_2p], $colors[7], 34) {x: 579, y: 330}
    rect {x: 32, y: 452, w: 632, h: 2, color: $colors[3]}
    text("Gauge") {x: 32, y: 464, h: 12, weight: 600, color: $colors[3]}
    gauge_ladder(632) {x: 32, y: 472}
}
